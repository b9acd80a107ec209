// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; diagnostic: operand does not dominate this use; scf-branch
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: [-746 : i32, true]
// observed: operand #0 does not dominate this use
// cause: scf ops are hoisted on their own operands alone, though their regions use values defined in the loop
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-6900

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))'

func.func @reduce(%arg0: i32, %arg1: i1) {
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = scf.if %arg1 -> (i32) {
      scf.yield %arg3 : i32
    } else {
      scf.yield %arg3 : i32
    }
    affine.yield %1 : i32
  }
  return
}
