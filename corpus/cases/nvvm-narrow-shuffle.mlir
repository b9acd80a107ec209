// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-gpu-to-nvvm
// signature: arith.addf; diagnostic: nvvm.shfl.sync op operand must be signless integer or float but
// target: cuda
// pipeline: builtin.module()
// stage: expand=builtin.module()
// entry: reduce
// input: [-0.5 : f16, 3.0 : f16]
// observed: 'nvvm.shfl.sync' op operand #1 must be 32-bit signless integer or 32-bit float, but got 'f16'
// cause: a shuffle of a type under 32 bits is not widened, though nvvm.shfl.sync takes only i32 and f32
// where: GPUShuffleOpLowering::matchAndRewrite (LowerGpuOpsToNVVMOps.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1571

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: f16, %arg1: f16) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %c0 to %c0_0 step %c1 iter_args(%arg3 = %arg0) -> (f16) {
    %1 = arith.addf %arg3, %arg1 : f16
    scf.yield %1 : f16
  }
  return
}
