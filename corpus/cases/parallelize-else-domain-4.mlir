// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; affine.if; data-race; vector-access
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize))
// entry: reduce
// schedule: lockstep
// input: [dense<[1, 2]> : tensor<2xi32>]
// observed: argument 0[0]: expected 6, got 3; a write by affine.vector_store at 8:7 races with a read by affine.vector_load at 5:12
// cause: an access in the else branch of affine.if is given the domain of the then branch, hiding dependences
// where: addAffineIfOpDomain (AffineStructures.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-19135

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>) {
  affine.for %arg1 = 0 to 2 {
    affine.if affine_set<() : (-1 >= 0)>() {
    } else {
      %0 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
      %1 = vector.reduction <add>, %0 : vector<2xi32> into i32
      %2 = vector.broadcast %1 : i32 to vector<2xi32>
      affine.vector_store %2, %arg0[0] : memref<2xi32>, vector<2xi32>
    }
  }
  return
}
