// Loops for which parallelization, array privatization or alloca hoisting could change the behavior.
// RUN: redcheck check %s --pipeline 'redcheck-parallel-to-openmp{disjoint-args=true}' | grep '3 programs.*: 3 pass'
// RUN: mlir-opt %passes %s --split-input-file --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(redcheck-parallel-to-openmp{disjoint-args=true})' | FileCheck %s

// Several threads call this function with the same array, so its atomics must be preserved.
// CHECK-LABEL: func.func private @increment_bin
// CHECK-NOT:   omp.
// CHECK:       memref.atomic_rmw addi
func.func private @increment_bin(%bins: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i32
  scf.for %i = %c0 to %c4 step %c1 {
    %old = memref.atomic_rmw addi %one, %bins[%c1] : (i32, memref<2xi32>) -> i32
  }
  return
}
func.func @shared_callee(%bins: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  scf.parallel (%i) = (%c0) to (%c9) step (%c1) {
    func.call @increment_bin(%bins) : (memref<2xi32>) -> ()
  }
  return
}

// -----

// An element that the loop does not update is not stored to.
// CHECK:       omp.declare_reduction
// CHECK:       } combiner {
// CHECK:         scf.if
// CHECK:           memref.store
// CHECK-LABEL: @never_updated
// CHECK:       omp.wsloop reduction(byref
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @never_updated(%n: index, %term: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2xi32>
  scf.for %i = %c0 to %n step %c1 {
    %never = arith.cmpi eq, %i, %n : index
    scf.if %never {
      %old = memref.load %table[%c1] : memref<2xi32>
      %new = arith.addi %old, %term : i32
      memref.store %new, %table[%c1] : memref<2xi32>
    }
  }
  %last = memref.load %table[%c1] : memref<2xi32>
  return %last : i32
}

// -----

// CHECK-LABEL: @two_live_allocas
// CHECK-NOT:   omp.
func.func @two_live_allocas(%out: memref<3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-remark @below {{not converted: the loop contains a memref.alloca that may execute again while its memory is live}}
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %first = memref.alloca() : memref<index>
    memref.store %i, %first[] : memref<index>
    %end:2 = scf.while (%k = %c0, %previous = %first) : (index, memref<index>) -> (index, memref<index>) {
      %condition = arith.cmpi slt, %k, %c3 : index
      scf.condition(%condition) %k, %previous : index, memref<index>
    } do {
    ^bb0(%k: index, %previous: memref<index>):
      %current = memref.alloca() : memref<index>
      memref.store %k, %current[] : memref<index>
      %previous_value = memref.load %previous[] : memref<index>
      memref.store %previous_value, %out[%i] : memref<3xindex>
      %next = arith.addi %k, %c1 : index
      scf.yield %next, %current : index, memref<index>
    }
  }
  return
}
