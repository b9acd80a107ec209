// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-super-vectorize
// signature: diagnostic: vector.transfer_write op should not have broadcast dimensions
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// entry: reduce
// input: [971 : i32, -444 : i32]
// observed: 'vector.transfer_write' op should not have broadcast dimensions
// cause: a store whose address does not vary with the loop becomes a transfer_write with a broadcast dimension
// where: vectorizeAffineStore (SuperVectorize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-125

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))'

func.func @reduce(%arg0: memref<i32>, %arg1: i32) {
  affine.for %arg2 = 0 to 0 {
    affine.store %arg1, %arg0[] : memref<i32>
  }
  return
}
