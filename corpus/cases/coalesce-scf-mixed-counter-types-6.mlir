// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-coalescing
// signature: diagnostic: affine.apply op operand must be variadic of index but got
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: [1 : i32, 1 : i32, 1 : i32, 1 : i32]
// observed: 'affine.apply' op operand #0 must be variadic of index, but got 'i32'
// cause: scf.for loops whose induction variables have different types are merged with no cast or type check
// where: coalesceLoops (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-13781

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.for %arg4 = %c0 to %c2 step %c1 iter_args(%arg5 = %arg0) -> (i32) {
    %1 = scf.for %arg6 = %arg2 to %arg3 step %c1_i32 iter_args(%arg7 = %arg5) -> (i32)  : i32 {
      scf.yield %arg1 : i32
    }
    scf.yield %1 : i32
  }
  return
}
