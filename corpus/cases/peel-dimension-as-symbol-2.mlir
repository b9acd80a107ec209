// redcheck-case: 2
// expect: 21=invalid-ir
// failing-pass: scf-for-loop-peeling
// signature: diagnostic: dimensional operand cannot be used as a symbol
// target: interp
// pipeline: builtin.module(func.func(scf-for-loop-peeling))
// entry: reduce
// input: [-746 : i32, 444 : i32]
// observed: dimensional operand cannot be used as a symbol
// cause: a bound that is an affine induction variable is passed to affine.apply as a symbol
// where: peelForLoopFirstIteration (LoopSpecialization.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-28322

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-for-loop-peeling))'

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = scf.for %arg4 = %arg2 to %c0 step %c2 iter_args(%arg5 = %arg3) -> (i32) {
      scf.yield %arg1 : i32
    }
    affine.yield %1 : i32
  }
  return %0 : i32
}
