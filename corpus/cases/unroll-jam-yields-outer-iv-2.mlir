// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-unroll-jam
// signature: affine.for; diagnostic: operand does not dominate this use; loop-nest; yields-induction-variable
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// entry: reduce
// input: [0 : index]
// observed: operand #1 does not dominate this use
// cause: a yielded outer induction variable is mapped to the last sub-block's copy, which need not dominate the yield
// where: loopUnrollJamByFactor (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-9472

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))'

func.func @reduce(%arg0: index) {
  %0 = affine.for %arg1 = 0 to 4 iter_args(%arg2 = %arg0) -> (index) {
    affine.for %arg3 = 0 to 0 {
      %c0_i32 = arith.constant 0 : i32
    }
    affine.yield %arg1 : index
  }
  return
}
