// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: loop-invariant-code-motion
// signature: division; scf.while; undefined-behaviour
// target: interp
// pipeline: builtin.module(func.func(loop-invariant-code-motion))
// entry: reduce
// input: [1 : i32, 1 : i32, false, 0 : i32]
// observed: undefined behaviour: arith.floordivsi at 7:10: division by zero
// cause: arith.floordivsi is declared always speculatable, though a zero divisor is undefined behaviour
// where: Arith_FloorDivSIOp (ArithOps.td)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11001-case-20567

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: i1, %arg3: i32) {
  %c0 = arith.constant 0 : index
  %0:2 = scf.while (%arg4 = %arg0, %arg5 = %c0) : (i32, index) -> (i32, index) {
    scf.condition(%arg2) %arg4, %arg5 : i32, index
  } do {
  ^bb0(%arg4: i32, %arg5: index):
    %1 = arith.floordivsi %arg1, %arg3 : i32
    scf.yield %arg4, %arg5 : i32, index
  }
  return
}
