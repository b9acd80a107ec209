// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; diagnostic: operand does not dominate this use; loop-nest; outer-loop-bound; scf-branch; scf.for
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: [true]
// observed: operand #1 does not dominate this use
// cause: scf ops are hoisted on their own operands alone, though their regions use values defined in the loop
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-8390

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))'

func.func @reduce(%arg0: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %arg1 = 0 to 2 {
    scf.if %arg0 {
      scf.for %arg2 = %c0 to %arg1 step %c1 {
      }
    }
  }
  return
}
