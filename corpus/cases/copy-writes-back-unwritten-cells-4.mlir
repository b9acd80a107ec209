// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; nonzero-lower-bound; scf-branch; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32, false]
// observed: argument 0[0]: expected 1, got poison
// cause: a buffer that is only stored to is never filled, yet all of it is copied back, unwritten elements too
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-29798

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32, %arg2: i1) {
  affine.for %arg3 = -1 to 1 {
    scf.if %arg2 {
      affine.store %arg1, %arg0[%arg3 + 1] : memref<2xi32>
    }
  }
  return
}
