// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; data-race; non-unit-step; vector-access
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize))
// entry: reduce
// schedule: reverse
// input: [dense<[1, 2, 3]> : tensor<3xi32>]
// observed: argument 0[0]: expected 5, got 7; a read by affine.vector_load at 3:10 races with a write by affine.store at 5:5
// cause: the dependence test treats a vector load or store as touching only its first element
// where: MemRefAccess::getAccessRelation (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11002-case-19192

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi32>) {
  affine.for %arg1 = 0 to 4 step 2 {
    %0 = affine.vector_load %arg0[1] : memref<3xi32>, vector<2xi32>
    %1 = vector.reduction <add>, %0 : vector<2xi32> into i32
    affine.store %1, %arg0[%arg1] : memref<3xi32>
  }
  return
}
