// redcheck-case: 2
// expect: 22=crash
// failing-pass: affine-loop-fusion
// signature: affine.for; crash; non-unit-step; sibling-loops; variable-bound
// crash-signature: mlir::presburger::Matrix < mlir::presburger::mergeLocalVars
// flaky: true
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[971, -444, -877]> : tensor<3xi32>, -455 : i32, 0 : index]
// observed: the compiler died: Segmentation fault
// cause: the source and slice sets are subtracted although they have different numbers of symbols
// where: ComputationSliceState::isMaximal (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-32093

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'

func.func @reduce(%arg0: memref<3xi32>, %arg1: i32, %arg2: index) {
  affine.for %arg3 = 0 to 4 step 2 {
    %1 = affine.load %arg0[%arg3] : memref<3xi32>
  }
  %0 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (i32) {
    %1 = affine.load %arg0[%arg3] : memref<3xi32>
    affine.yield %1 : i32
  }
  return
}
