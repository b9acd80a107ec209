// redcheck-case: 2
// expect: 19=pass 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; loop-nest; nonzero-lower-bound; sibling-loops; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 1 : i32]
// observed: undefined behaviour: affine.vector_load at 7:12: subscript 2 is out of bounds for size 2
// cause: a vector load or store is analysed as touching only its first element
// where: MemRefAccess::getAccessRelation (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11002-case-23915

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = -2 to 0 {
      affine.store %arg1, %arg0[%arg3 + 2] : memref<3xi32>
    }
    affine.for %arg3 = -2 to 0 {
      %0 = affine.vector_load %arg0[%arg3 + 2] : memref<3xi32>, vector<2xi32>
    }
  }
  return
}
