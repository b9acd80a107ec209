// redcheck-case: 2
// expect: 19=crash 20=invalid-ir 22=crash
// failing-pass: affine-loop-fusion
// signature: affine.for; crash; sibling-loops
// crash-signature: use after erase of a result of affine.for
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[971]> : tensor<1xi32>, -444 : i32]
// observed: the pass erases a result of affine.for that is still used
// cause: the sibling loop is erased after cloning while its results still have users
// where: fuseWithSiblingNodes (LoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-17227

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) -> i32 {
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = affine.load %arg0[0] : memref<1xi32>
    affine.yield %1 : i32
  }
  affine.for %arg2 = 0 to 1 {
    %1 = affine.load %arg0[0] : memref<1xi32>
  }
  return %0 : i32
}
