// redcheck-case: 2
// expect: 19=crash 20=invalid-ir 22=crash
// failing-pass: affine-loop-coalescing
// signature: affine.for; crash; loop-nest
// crash-signature: use after erase of a result of affine.for
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: [8192 : i32, -444 : i32, 256 : i32]
// observed: the pass erases a result of affine.for that is still used
// cause: an inner affine.for with iter_args is erased without replacing its results
// where: coalesceLoops (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-5022

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: i32) {
  %0 = affine.for %arg3 = 0 to 0 iter_args(%arg4 = %arg0) -> (i32) {
    %1 = affine.for %arg5 = 0 to 2 iter_args(%arg6 = %arg1) -> (i32) {
      affine.yield %arg2 : i32
    }
    affine.yield %1 : i32
  }
  return
}
