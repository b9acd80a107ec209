// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; division; empty-range; undefined-behaviour
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: [1 : i32, 0 : i32]
// observed: undefined behaviour: arith.divsi at 3:10: division by zero
// cause: any op free of memory effects is hoisted, even a division that the loop would never have run
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-558

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: i32, %arg1: i32) {
  affine.for %arg2 = 0 to 0 {
    %0 = arith.divsi %arg0, %arg1 : i32
  }
  return
}
