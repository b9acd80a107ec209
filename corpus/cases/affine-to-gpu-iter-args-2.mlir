// redcheck-case: 2
// expect: 19=crash 20=invalid-ir 22=crash
// failing-pass: convert-affine-for-to-gpu
// signature: affine.for; crash
// crash-signature: use after erase of a result of affine.for
// target: interp
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=0}))
// entry: reduce
// input: [-746 : i32, 444 : i32]
// observed: the pass erases a result of affine.for that is still used
// cause: a loop with iter_args is accepted, then erased while its results or carried values are still used
// where: AffineLoopToGpuConverter::createLaunch (SCFToGPU.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-16587

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=0}))'

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0) -> (i32) {
    affine.yield %arg1 : i32
  }
  return %0 : i32
}
