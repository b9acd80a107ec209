// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: undefined behaviour: affine.vector_load at 3:10: subscript 1 is out of bounds for size 1
// cause: vector loads and stores are left out of the copied region but are still redirected to the buffer
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-10888

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    %0 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
    affine.store %arg1, %arg0[0] : memref<2xi32>
  }
  return
}
