// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: semi-affine-expression; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[[1, 2]]> : tensor<1x2xi32>, 1 : i32, 1 : index]
// observed: argument 0[0, 1]: expected 2, got poison
// cause: a buffer that is only stored to is never filled, yet all of it is copied back, unwritten elements too
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-5289

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1x2xi32>, %arg1: i32, %arg2: index) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  affine.store %arg1, %arg0[%c0, %c0_0 mod symbol(%arg2)] : memref<1x2xi32>
  return
}
