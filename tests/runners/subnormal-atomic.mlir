// redcheck-case: 2
// entry: f
// input: [dense<[0.0]> : tensor<1xf32>, 1.1e-44 : f32]

// LLVM selects PTX's atomic addition although it flushes subnormals. That is not attributed to a
// pass.
// RUN: %expect_exit 3 redcheck check %s --target cuda --emulate | grep 'might explain .*expected 2.2e-44, got 0.0'

func.func @f(%buffer: memref<1xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %old = memref.atomic_rmw addf %x, %buffer[%c0] : (f32, memref<1xf32>) -> f32
  }
  return
}
