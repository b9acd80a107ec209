// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; diagnostic: operand does not dominate this use; loop-nest; scf.for
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: []
// observed: operand #0 does not dominate this use
// cause: scf ops are hoisted on their own operands alone, though their regions use values defined in the loop
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-7382

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))'

func.func @reduce() {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %arg0 = 0 to 0 {
    scf.for %arg1 = %c0 to %c0_0 step %c1 {
      %0 = arith.index_cast %arg0 : index to i32
    }
  }
  return
}
