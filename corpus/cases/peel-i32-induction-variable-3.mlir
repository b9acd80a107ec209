// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: scf-for-loop-peeling
// signature: diagnostic: affine.apply op operand must be variadic of index but got; option peel-front
// target: interp
// pipeline: builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))
// entry: reduce
// input: [1 : i32, 1 : i32, 1 : i32, 1 : i32]
// observed: 'affine.apply' op operand #0 must be variadic of index, but got 'i32'
// cause: the split point is computed with affine.apply even when the bounds are not of index type
// where: peelForLoop and peelForLoopFirstIteration (LoopSpecialization.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-4405

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))'

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.for %arg4 = %arg3 to %arg2 step %c1_i32 iter_args(%arg5 = %arg0) -> (i32)  : i32 {
    scf.yield %arg1 : i32
  }
  return %0 : i32
}
