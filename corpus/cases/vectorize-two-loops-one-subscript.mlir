// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-super-vectorize
// signature: diagnostic: vector.transfer_read op requires a permutation_map that is a permutation one
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))
// entry: reduce
// input: [dense<[971]> : tensor<1xi32>]
// observed: 'vector.transfer_read' op requires a permutation_map that is a permutation (found one dim used more than once)
// cause: two vectorized loops that drive the same subscript give a permutation map that uses one dimension twice
// where: makePermutationMap (VectorUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-37650

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))'

func.func @reduce(%arg0: memref<1xi32>) {
  affine.for %arg1 = 0 to 0 {
    affine.for %arg2 = 0 to 0 {
      %0 = affine.load %arg0[%arg1 + %arg2] : memref<1xi32>
    }
  }
  return
}
