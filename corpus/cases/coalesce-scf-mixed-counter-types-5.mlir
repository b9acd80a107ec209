// redcheck-case: 2
// expect: 22=invalid-ir
// failing-pass: affine-loop-coalescing
// signature: arith.subi; diagnostic: arith.subi op requires the same type for all operands and
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: [8192 : i32, -1 : i16, 4 : i32]
// observed: 'arith.subi' op requires the same type for all operands and results
// cause: scf.for loops whose induction variables have different types are merged with no cast or type check
// where: coalesceLoops (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-16552

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

func.func @reduce(%arg0: i32, %arg1: i16, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0_0 = arith.constant 0 : index
  %c1_1 = arith.constant 1 : index
  %c1_2 = arith.constant 1 : index
  %c0_i16 = arith.constant 0 : i16
  %c1_i16 = arith.constant 1 : i16
  %0 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg0) -> (i32) {
    %1 = scf.for unsigned %arg5 = %c0_i16 to %c1_i16 step %c1_i16 iter_args(%arg6 = %arg4) -> (i32)  : i16 {
      %2 = arith.subi %arg5, %arg1 : i16
      scf.yield %arg2 : i32
    }
    scf.yield %1 : i32
  }
  return
}
