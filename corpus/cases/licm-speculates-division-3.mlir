// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; division; empty-range; i64; undefined-behaviour
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: [1 : i64, 0 : i64]
// observed: undefined behaviour: arith.floordivsi at 3:10: division by zero
// cause: any op free of memory effects is hoisted, even a division that the loop would never have run
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-28671

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: i64, %arg1: i64) {
  affine.for %arg2 = 0 to 0 {
    %0 = arith.floordivsi %arg0, %arg1 : i64
  }
  return
}
