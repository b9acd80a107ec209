// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32, 2 : i32]
// observed: argument 0[0]: expected 2, got 1
// cause: regions are kept per SSA value, so a memref is buffered while a view of it is accessed separately
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-7026

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) {
  %cast = memref.cast %arg0 : memref<1xi32> to memref<?xi32>
  affine.store %arg1, %arg0[0] : memref<1xi32>
  affine.store %arg2, %cast[0] : memref<?xi32>
  return
}
