// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; data-race; option parallel-reductions; vector-access
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// entry: reduce
// schedule: reverse
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 1 : i32, 1 : i32]
// observed: result 0: expected 9, got 8; a read by affine.vector_load at 3:10 races with a write by affine.store at 6:5
// cause: the dependence test treats a vector load or store as touching only its first element
// where: MemRefAccess::getAccessRelation (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-38995

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi32>, %arg1: i32, %arg2: i32) -> i32 {
  %0 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg1) -> (i32) {
    %1 = affine.vector_load %arg0[%arg3] : memref<3xi32>, vector<2xi32>
    %2 = vector.reduction <add>, %1 : vector<2xi32> into i32
    %3 = arith.addi %arg4, %2 : i32
    affine.store %arg2, %arg0[%arg3] : memref<3xi32>
    affine.yield %3 : i32
  }
  return %0 : i32
}
