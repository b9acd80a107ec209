// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: convert
// signature: affine.for; store; wrong-result
// target: openmp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=3}))
// entry: reduce
// input: [dense<[true, false, true]> : tensor<3xi1>, true]
// observed: argument 0[1]: expected 1, got 0
// cause: a vector of i1 is stored as packed bits, though a memref of i1 keeps one element in each byte
// where: VectorLoadStoreConversion::matchAndRewrite (ConvertVectorToLLVM.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-14176

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi1>, %arg1: i1) {
  affine.for %arg2 = 0 to 3 {
    affine.store %arg1, %arg0[%arg2] : memref<3xi1>
  }
  return
}
