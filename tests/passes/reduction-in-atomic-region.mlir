// The body of an atomic update is executed by a single thread, so its loop must stay sequential.
// RUN: mlir-opt %passes %s --pass-pipeline='builtin.module(redcheck-parallelize,redcheck-parallel-to-gpu)' | FileCheck %s
// RUN: redcheck check %s --pipeline 'redcheck-parallelize,redcheck-parallel-to-gpu' --target interp | grep '1 changed.*: 1 pass'

// CHECK: gpu.launch
// CHECK: memref.generic_atomic_rmw
// CHECK-NOT: gpu.
// CHECK: scf.for
// CHECK-NOT: gpu.
// CHECK: memref.atomic_yield
func.func @reduction_in_atomic_region(%elements: memref<3xi32>, %term: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %old = memref.generic_atomic_rmw %elements[%i] : memref<3xi32> {
    ^bb0(%current: i32):
      %total = scf.for %j = %c0 to %c3 step %c1 iter_args(%sum = %current) -> i32 {
        %next = arith.addi %sum, %term : i32
        scf.yield %next : i32
      }
      memref.atomic_yield %total : i32
    }
  }
  return
}
