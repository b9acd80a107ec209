// Memref elements that must not be promoted.
// RUN: mlir-opt %passes %s --split-input-file --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(redcheck-promote-reductions{disjoint-args=true})' | FileCheck %s
// CHECK-NOT: iter_args

// Two different affine expressions evaluate to the same constant subscript.
func.func @same_element(%m: memref<4xi32>, %n: index, %out: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %old = affine.load %m[2] : memref<4xi32>
    %new = arith.addi %old, %old : i32
    // expected-remark @below {{not promoted: affine.load may access the element}}
    affine.store %new, %m[2] : memref<4xi32>
    %loaded = affine.load %m[symbol(%n) * symbol(%c0) + 2] : memref<4xi32>
    affine.store %loaded, %out[%i] : memref<8xi32>
  }
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @add(%in: memref<8xi32>, %out: memref<8xi32>) kernel {
      affine.for %i = 0 to 8 {
        %x = affine.load %in[%i] : memref<8xi32>
        %old = affine.load %out[0] : memref<8xi32>
        %new = arith.addi %old, %x : i32
        // expected-remark @below {{not promoted: affine.load may access the element}}
        affine.store %new, %out[0] : memref<8xi32>
      }
      gpu.return
    }
  }
  func.func @launch_with_aliased_arguments(%m: memref<8xi32>) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%m : memref<8xi32>, %m : memref<8xi32>)
    return
  }
}

// -----

// The call to the outer @add must not be treated as a call to the @add in the inner module.
module {
  func.func private @add()
  func.func @outer() {
    call @add() : () -> ()
    return
  }
  module @inner {
    func.func private @add(%in: memref<8xi32>, %out: memref<8xi32>) {
      affine.for %i = 0 to 8 {
        %x = affine.load %in[%i] : memref<8xi32>
        %old = affine.load %out[0] : memref<8xi32>
        %new = arith.addi %old, %x : i32
        // expected-remark @below {{not promoted: affine.load may access the element}}
        affine.store %new, %out[0] : memref<8xi32>
      }
      return
    }
    func.func @call_with_aliased_arguments(%m: memref<8xi32>) {
      call @add(%m, %m) : (memref<8xi32>, memref<8xi32>) -> ()
      return
    }
  }
}

// -----

func.func private @double_conditionally(%buffer: memref<i32>, %conditions: memref<8xi1>) {
  affine.for %i = 0 to 8 {
    %condition = affine.load %conditions[%i] : memref<8xi1>
    scf.if %condition {
      %old = affine.load %buffer[] : memref<i32>
      %new = arith.addi %old, %old : i32
      // expected-remark @below {{not promoted: a caller may have deallocated the memref}}
      affine.store %new, %buffer[] : memref<i32>
    }
  }
  return
}
func.func @call_after_dealloc(%conditions: memref<8xi1>) {
  %buffer = memref.alloc() : memref<i32>
  memref.dealloc %buffer : memref<i32>
  call @double_conditionally(%buffer, %conditions) : (memref<i32>, memref<8xi1>) -> ()
  return
}

// -----

func.func @negative_divisor(%m: memref<?xi32>, %n: index) {
  affine.for %i = 0 to affine_map<()[s0] -> (s0 floordiv -2)>()[%n] {
    %old = affine.load %m[0] : memref<?xi32>
    %new = arith.addi %old, %old : i32
    // expected-remark @below {{not promoted: a bound or a subscript has a divisor that is not positive}}
    affine.store %new, %m[0] : memref<?xi32>
  }
  %index = affine.apply affine_map<()[s0] -> (s0 mod -2)>()[%n]
  affine.for %i = 0 to 8 {
    %old = memref.load %m[%index] : memref<?xi32>
    %new = arith.addi %old, %old : i32
    // expected-remark @below {{not promoted: a bound or a subscript has a divisor that is not positive}}
    memref.store %new, %m[%index] : memref<?xi32>
  }
  return
}
