// RUN: redcheck check %s --pipeline 'redcheck-promote-reductions{disjoint-args=true}' --strict-fp | grep '8 programs.* 8 pass'
// RUN: redcheck check %s --pipeline redcheck-promote-reductions --alias-args | grep '8 programs.* 8 pass'
// RUN: mlir-opt %passes %s --split-input-file --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(redcheck-promote-reductions{disjoint-args=true})' | FileCheck %s

// The element is promoted out of the whole nest, and is accessed only if the original nest accesses it.
// CHECK-LABEL: @nested_loops
// CHECK:       %[[RUNS:.*]] = arith.select
// CHECK:       scf.if %[[RUNS]] -> (f32)
// CHECK:       affine.for {{.*}} iter_args
// CHECK-NEXT:    affine.for {{.*}} iter_args
// CHECK:       scf.if %[[RUNS]]
// CHECK:         affine.store
func.func @nested_loops(%in: memref<?x?xf32>, %out: memref<?xf32>, %rows: index, %columns: index) {
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      %x = affine.load %in[%i, %j] : memref<?x?xf32>
      %old = affine.load %out[0] : memref<?xf32>
      %new = arith.subf %x, %old : f32
      affine.store %new, %out[0] : memref<?xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @multiple_elements
// CHECK:       iter_args({{.*}}) -> (i32, i32)
// CHECK-NOT:   store
// CHECK:       affine.yield
func.func @multiple_elements(%elements: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 5 {
    %a = affine.load %elements[0] : memref<2xi32>
    %b = memref.load %elements[%c1] : memref<2xi32>
    %sum = arith.addi %a, %b : i32
    affine.store %b, %elements[0] : memref<2xi32>
    affine.store %sum, %elements[1] : memref<2xi32>
  }
  return
}

// -----

// A conditional store remains conditional after promotion.
// CHECK-LABEL: @conditional_store
// CHECK:       %[[LOOP:.*]]:2 = affine.for {{.*}} -> (i32, i1)
// CHECK:       scf.if %[[LOOP]]#1
func.func @conditional_store(%in: memref<?xi32>, %out: memref<i32>, %n: index) {
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to %n {
    %x = affine.load %in[%i] : memref<?xi32>
    %positive = arith.cmpi sgt, %x, %zero : i32
    scf.if %positive {
      %old = affine.load %out[] : memref<i32>
      %new = arith.addi %old, %x : i32
      affine.store %new, %out[] : memref<i32>
    }
  }
  return
}

// -----

// All other loads and stores of the element use the iter_arg. A pure call does not prevent promotion.
// CHECK-LABEL: @scan
// CHECK:       iter_args
func.func @scan(%total: memref<i8>, %sums: memref<6xi8>) {
  affine.for %i = 0 to 6 {
    %old = affine.load %total[] : memref<i8>
    %new = func.call @double_value(%old) : (i8) -> i8
    affine.if affine_set<(i) : (i mod 2 == 0)>(%i) {
      affine.store %new, %total[] : memref<i8>
    } else {
      %x = affine.load %sums[%i] : memref<6xi8>
      affine.store %x, %total[] : memref<i8>
    }
    %reloaded = affine.load %total[] : memref<i8>
    affine.store %reloaded, %sums[%i] : memref<6xi8>
  }
  return
}
func.func private @double_value(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}

// -----

func.func @access_through_view(%m: memref<4xi32>) {
  %view = memref.cast %m : memref<4xi32> to memref<?xi32>
  affine.for %i = 0 to 4 {
    %x = affine.load %view[%i] : memref<?xi32>
    %old = affine.load %m[2] : memref<4xi32>
    %new = arith.addi %old, %x : i32
    // expected-remark @below {{not promoted: affine.load may access the element}}
    affine.store %new, %m[2] : memref<4xi32>
  }
  return
}

// -----

func.func @access_through_call(%m: memref<i32>) {
  affine.for %i = 0 to 4 {
    %old = affine.load %m[] : memref<i32>
    %new = arith.addi %old, %old : i32
    // expected-remark @below {{not promoted: func.call may access the element}}
    affine.store %new, %m[] : memref<i32>
    func.call @print_element(%m) : (memref<i32>) -> ()
  }
  return
}
func.func private @print_element(%m: memref<i32>) {
  %x = affine.load %m[] : memref<i32>
  vector.print %x : i32
  return
}

// -----

// The only caller passes the same buffer as both arguments.
func.func private @accumulate(%in: memref<4xi32>, %out: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %in[%i] : memref<4xi32>
    %old = affine.load %out[1] : memref<4xi32>
    %new = arith.addi %old, %x : i32
    // expected-remark @below {{not promoted: affine.load may access the element}}
    affine.store %new, %out[1] : memref<4xi32>
  }
  return
}
func.func @aliased_arguments(%m: memref<4xi32>) {
  call @accumulate(%m, %m) : (memref<4xi32>, memref<4xi32>) -> ()
  return
}

// -----

func.func @guarded_subscript(%out: memref<3xi32>, %index: index) {
  affine.for %i = 0 to 3 {
    %is_match = arith.cmpi eq, %i, %index : index
    scf.if %is_match {
      %old = memref.load %out[%index] : memref<3xi32>
      %new = arith.addi %old, %old : i32
      // expected-remark @below {{not promoted: the element may be out of bounds}}
      memref.store %new, %out[%index] : memref<3xi32>
    }
  }
  return
}
