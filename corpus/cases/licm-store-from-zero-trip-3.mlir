// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-invariant-code-motion
// signature: affine-division; affine.for; empty-range; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: [dense<> : tensor<0xi32>]
// observed: undefined behaviour: affine.load at 5:10: subscript 0 is out of bounds for size 0
// cause: a memory access is hoisted without checking that the loop runs at least once
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-2580

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<0xi32>) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  affine.for %arg1 = 0 to 0 {
    %0 = affine.load %arg0[(%c0_0 + symbol(%c0)) floordiv 3] : memref<0xi32>
  }
  return
}
