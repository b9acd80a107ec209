// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>]
// observed: argument 0[0]: expected 1, got poison
// cause: a non-affine user makes the memref replacement fail, but the unused buffer is still copied back
// where: generateCopy (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-2890

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 0 to 2 {
    %0 = memref.load %arg0[%c0] : memref<1xi32>
    affine.store %0, %arg0[0] : memref<1xi32>
  }
  return
}
