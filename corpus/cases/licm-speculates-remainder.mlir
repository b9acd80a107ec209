// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: loop-invariant-code-motion
// signature: division; empty-range; scf.for; undefined-behaviour
// target: interp
// pipeline: builtin.module(func.func(loop-invariant-code-motion))
// entry: reduce
// input: [1 : i32, 0 : i32]
// observed: undefined behaviour: arith.remui at 6:10: division by zero
// cause: arith.remui is declared always speculatable, though a zero divisor is undefined behaviour
// where: Arith_RemUIOp (ArithOps.td)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-2247

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: i32, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg2 = %c0 to %c0_0 step %c1 {
    %0 = arith.remui %arg0, %arg1 : i32
  }
  return
}
