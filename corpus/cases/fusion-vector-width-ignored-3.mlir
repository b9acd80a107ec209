// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; sibling-loops; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: undefined behaviour: affine.vector_load at 6:10: subscript 1 is out of bounds for size 1
// cause: a vector load or store is analysed as touching only its first element
// where: MemRefAccess::getAccessRelation (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-7084

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.store %arg1, %arg0[%arg2] : memref<2xi32>
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
  }
  return
}
