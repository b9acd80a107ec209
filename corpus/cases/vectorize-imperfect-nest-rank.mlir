// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-super-vectorize
// signature: diagnostic: vector.transfer_read op requires a permutation_map with result dims of the
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))
// entry: reduce
// input: [dense<[33554432]> : tensor<1xi32>]
// observed: 'vector.transfer_read' op requires a permutation_map with result dims of the same rank as the vector type
// cause: an access outside the inner vector loop gets a permutation map of lower rank than its vector type
// where: makePermutationMap (VectorUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-19156

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))'

func.func @reduce(%arg0: memref<1xi32>) {
  affine.for %arg1 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    affine.for %arg2 = 0 to 2 {
    }
  }
  return
}
