// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-parallelize
// signature: affine.for; crash; option parallel-reductions; sibling-loops
// crash-signature: use after erase of a result of affine.for
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// entry: reduce
// input: [-746 : i32, 444 : i32, -763 : i32]
// observed: the pass erases a result of affine.for that is still used
// cause: reduced values are recorded up front, so one that is an earlier loop's result is used after its erasure
// where: AffineParallelize::runOnOperation (AffineParallelize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-3009

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize{parallel-reductions=true}))'

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: i32) {
  %0 = affine.for %arg3 = 0 to 0 iter_args(%arg4 = %arg0) -> (i32) {
    %2 = arith.addi %arg4, %arg1 : i32
    affine.yield %2 : i32
  }
  %1 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg2) -> (i32) {
    %2 = arith.addi %arg4, %0 : i32
    affine.yield %2 : i32
  }
  return
}
