// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-unroll-jam
// signature: affine.for; diagnostic: operand does not dominate this use; index-iter-arg; loop-nest
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// entry: reduce
// input: [dense<[971, -444]> : tensor<2xi32>, 0 : index, -286 : i32]
// observed: operand #1 does not dominate this use
// cause: a yielded outer induction variable is mapped to the last sub-block's copy, which need not dominate the yield
// where: loopUnrollJamByFactor (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-18208

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))'

func.func @reduce(%arg0: memref<2xi32>, %arg1: index, %arg2: i32) {
  affine.for %arg3 = 0 to 2 {
    %0 = affine.for %arg4 = 0 to 2 iter_args(%arg5 = %arg1) -> (index) {
      affine.yield %arg3 : index
    }
    affine.store %arg2, %arg0[%arg3] : memref<2xi32>
  }
  return
}
