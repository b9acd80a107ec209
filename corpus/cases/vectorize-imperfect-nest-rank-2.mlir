// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-super-vectorize
// signature: diagnostic: vector.transfer_write op requires a permutation_map with result dims of the
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))
// entry: reduce
// input: [dense<[971]> : tensor<1xi32>, -404 : i32]
// observed: 'vector.transfer_write' op requires a permutation_map with result dims of the same rank as the vector type
// cause: an access outside the inner vector loop gets a permutation map of lower rank than its vector type
// where: makePermutationMap (VectorUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-268

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))'

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 0 {
    affine.for %arg3 = 0 to 0 {
    }
    affine.store %arg1, %arg0[%arg2] : memref<1xi32>
  }
  return
}
