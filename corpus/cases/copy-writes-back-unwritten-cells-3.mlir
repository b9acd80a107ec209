// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: scf-branch; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, dense<[1]> : tensor<1xi32>, 1 : i32, 1 : i32, false]
// observed: argument 1[0]: expected 1, got poison
// cause: a buffer that is only stored to is never filled, yet all of it is copied back, unwritten elements too
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-7121

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: i32, %arg3: i32, %arg4: i1) {
  affine.store %arg2, %arg0[0] : memref<1xi32>
  scf.if %arg4 {
    affine.store %arg3, %arg1[0] : memref<1xi32>
  }
  return
}
