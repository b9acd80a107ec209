// RUN: redcheck check %s --pipeline 'redcheck-parallel-to-openmp{disjoint-args=true}' | grep '4 programs, 3 changed.* 4 pass'
// RUN: redcheck check %s --pipeline 'redcheck-parallel-to-openmp{by-ref=true}' --alias-args | grep '4 pass'
// RUN: mlir-opt %passes %s --split-input-file --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(redcheck-parallel-to-openmp{disjoint-args=true})' | FileCheck %s

// CHECK:       omp.declare_reduction @maxsi : i64 init
// CHECK:       } atomic {
// CHECK:         llvm.atomicrmw max
// CHECK-LABEL: @nested_in_sequential_loop
// CHECK:       llvm.alloca
// CHECK:       scf.for
// CHECK-NOT:     alloca
// CHECK:         omp.parallel
// CHECK-NEXT:      memref.alloca
// CHECK-NEXT:      omp.wsloop reduction(@maxsi
func.func @nested_in_sequential_loop(%n: index, %init: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%state = %init) -> index {
    %max = scf.parallel (%j, %k) = (%c0, %i) to (%i, %n) step (%c1, %c1) init (%state) -> index {
      %buffer = memref.alloca() : memref<index>
      %product = arith.muli %j, %k : index
      memref.store %product, %buffer[] : memref<index>
      %x = memref.load %buffer[] : memref<index>
      scf.reduce(%x : index) {
      ^bb0(%p: index, %q: index):
        %s = arith.maxsi %p, %q : index
        scf.reduce.return %s : index
      }
    }
    %next = arith.subi %max, %i : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK:       omp.declare_reduction @addf : !llvm.ptr alloc {
// CHECK:       } init {
// CHECK:         memref.alloc(
// CHECK:       } combiner {
// CHECK:       } cleanup {
// CHECK:         memref.dealloc
// CHECK-LABEL: @column_sums
// CHECK:       omp.wsloop reduction(byref @addf
func.func @column_sums(%m: memref<?x?xf32>, %sums: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %x = memref.load %m[%i, %j] : memref<?x?xf32>
      %old = memref.load %sums[%j] : memref<?xf32>
      %new = arith.addf %old, %x : f32
      memref.store %new, %sums[%j] : memref<?xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @histogram
// CHECK:       omp.wsloop reduction(byref @maxui
// CHECK-NOT:   atomic_rmw
// CHECK:       return
func.func @histogram(%m: memref<?xi8>, %bins: memref<3xi8>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %x = memref.load %m[%i] : memref<?xi8>
    %bin = arith.remui %i, %c3 : index
    %old = memref.atomic_rmw maxu %x, %bins[%bin] : (i8, memref<3xi8>) -> i8
  }
  return
}

// -----

func.func @custom_combiner(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @below {{not converted: a combiner has no known identity}}
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    scf.reduce(%i : index) {
    ^bb0(%p: index, %q: index):
      %less = arith.cmpi slt, %p, %q : index
      %s = arith.select %less, %q, %p : index
      scf.reduce.return %s : index
    }
  }
  return %r : index
}
