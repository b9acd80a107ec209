// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-gpu-to-nvvm
// signature: diagnostic: nvvm.shfl.sync op operand must be signless integer or float but
// target: cuda
// pipeline: builtin.module()
// stage: expand=builtin.module()
// entry: reduce
// input: [true, true]
// observed: 'nvvm.shfl.sync' op operand #1 must be 32-bit signless integer or 32-bit float, but got 'i1'
// cause: a shuffle of a type under 32 bits is not widened, though nvvm.shfl.sync takes only i32 and f32
// where: GPUShuffleOpLowering::matchAndRewrite (LowerGpuOpsToNVVMOps.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-255

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: i1, %arg1: i1) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %c0 to %c0_0 step %c1 iter_args(%arg3 = %arg0) -> (i1) {
    %1 = arith.ori %arg3, %arg1 : i1
    scf.yield %1 : i1
  }
  return
}
