// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; store; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 1 : i32, 1 : i32, 2 : index]
// observed: argument 0[2]: expected 3, got poison
// cause: a buffer that is only stored to is never filled, yet all of it is copied back, unwritten elements too
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-4811

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi32>, %arg1: i32, %arg2: i32, %arg3: index) {
  affine.for %arg4 = 0 to %arg3 {
    affine.store %arg1, %arg0[0] : memref<3xi32>
    affine.store %arg2, %arg0[%arg4] : memref<3xi32>
  }
  return
}
