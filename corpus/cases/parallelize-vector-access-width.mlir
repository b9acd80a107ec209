// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; data-race; vector-access
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize))
// entry: reduce
// schedule: reverse
// input: [dense<[1, 2, 3]> : tensor<3xi32>]
// observed: argument 0[1]: expected 1, got 0; a write by affine.vector_store at 5:5 races with a write by affine.vector_store at 5:5
// cause: the dependence test treats a vector load or store as touching only its first element
// where: MemRefAccess::getAccessRelation (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-41

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi32>) {
  affine.for %arg1 = 0 to 2 {
    %0 = arith.index_cast %arg1 : index to i32
    %1 = vector.broadcast %0 : i32 to vector<2xi32>
    affine.vector_store %1, %arg0[%arg1] : memref<3xi32>, vector<2xi32>
  }
  return
}
