// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; affine.if; data-race; non-unit-step
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize))
// entry: reduce
// schedule: reverse
// input: [dense<[1]> : tensor<1xi32>, 1 : i32, 2 : i32]
// observed: argument 0[0]: expected 1, got 2; a write by affine.store at 4:7 races with a write by affine.store at 6:7
// cause: an access in the else branch of affine.if is given the domain of the then branch, hiding dependences
// where: addAffineIfOpDomain (AffineStructures.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-9366

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) {
  affine.for %arg3 = 0 to 4 step 2 {
    affine.if affine_set<(d0) : (-d0 + 1 >= 0)>(%arg3) {
      affine.store %arg2, %arg0[0] : memref<1xi32>
    } else {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
  }
  return
}
