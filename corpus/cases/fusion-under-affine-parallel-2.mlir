// redcheck-case: 2
// expect: 19=pass 21=crash
// failing-pass: affine-loop-fusion
// signature: affine.for; affine.parallel; crash; deep-loop-nest; loop-nest; non-unit-step; sibling-loops; store; variable-bound
// crash-signature: mlir::affine::FlatAffineValueConstraints::addAffineForOpDomain < mlir::affine::FlatAffineValueConstraints::addSliceBounds
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[971, -444]> : tensor<2xi32>, 794 : i32, 0 : index, 0 : index]
// observed: the compiler died: Segmentation fault
// cause: slice variables are counted over affine.for only, so an affine.parallel index is taken for a for loop's
// where: getComputationSliceState (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-34686

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32, %arg2: index, %arg3: index) {
  affine.for %arg4 = 0 to 1 step 2 {
    affine.for %arg5 = 0 to 1 {
      affine.parallel (%arg6) = (0) to (symbol(%arg2)) {
        affine.for %arg7 = 0 to 1 {
          affine.store %arg1, %arg0[%arg6] : memref<2xi32>
        }
      }
    }
    affine.for %arg5 = 0 to %arg3 {
      affine.for %arg6 = 0 to 1 {
        %0 = affine.load %arg0[%arg5] : memref<2xi32>
      }
    }
  }
  return
}
