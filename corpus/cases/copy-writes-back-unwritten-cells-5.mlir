// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; empty-range; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32]
// observed: argument 0[0]: expected 1, got poison
// cause: a buffer that is only stored to is never filled, yet all of it is copied back, unwritten elements too
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1327

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 0 {
    affine.store %arg1, %arg0[0] : memref<1xi32>
  }
  return
}
