// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-loop-fusion
// signature: affine.for; affine.parallel; crash; loop-nest; sibling-loops; store
// crash-signature: mlir::affine::FlatAffineValueConstraints::addAffineForOpDomain < mlir::affine::ComputationSliceState::getSourceAsConstraints
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[971]> : tensor<1xi32>, 523 : i32]
// observed: the compiler died: Segmentation fault
// cause: slice variables are counted over affine.for only, so an affine.parallel index is taken for a for loop's
// where: getComputationSliceState (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-11174

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  affine.parallel (%arg2) = (0) to (1) {
    affine.for %arg3 = 0 to 2 {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<1xi32>
    }
  }
  return
}
