// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-unroll-jam
// signature: diagnostic: affine.for op different number of inits and region iter_args
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// entry: reduce
// input: [-746 : i32, 444 : i32]
// observed: 'affine.for' op different number of inits and region iter_args: 2 != 1
// cause: a loop under an if gets extra iter_args and is then cloned whole, which drops its already mapped arguments
// where: loopUnrollJamByFactor (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-117

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))'

func.func @reduce(%arg0: i32, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    %0 = affine.if affine_set<() : (0 >= 0)>() -> i32 {
      %1 = affine.for %arg3 = 0 to 0 iter_args(%arg4 = %arg0) -> (i32) {
        affine.yield %arg1 : i32
      }
      affine.yield %arg0 : i32
    } else {
      affine.yield %arg0 : i32
    }
  }
  return
}
