// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; empty-range; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: [dense<> : tensor<0xi32>]
// observed: undefined behaviour: affine.load at 3:10: subscript 0 is out of bounds for size 0
// cause: a memory access is hoisted without checking that the loop runs at least once
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-219

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<0xi32>) {
  affine.for %arg1 = 0 to 0 {
    %0 = affine.load %arg0[0] : memref<0xi32>
  }
  return
}
