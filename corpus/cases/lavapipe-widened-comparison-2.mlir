// redcheck-case: 2
// expect: 22=driver
// failing-pass: lavapipe
// signature: division; integer-induction-variable; loop-nest; nonzero-lower-bound; scf-branch; scf.for; wrong-result
// flaky: true
// target: vulkan
// pipeline: builtin.module()
// entry: reduce
// input: [1 : i32, 1 : i32, 2 : i32]
// observed: result 0: expected 5, got 1
// cause: not traced; the lavapipe of Mesa 22.3 takes a sign-extended integer to be above 0, and that of Mesa 26 does not
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11001-case-22201

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c-1_i32 = arith.constant -1 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg0) -> (i32) {
    %1 = scf.for %arg5 = %c-1_i32 to %c1_i32 step %c1_i32 iter_args(%arg6 = %arg4) -> (i32)  : i32 {
      %2 = arith.index_cast %arg5 : i32 to index
      %3 = arith.cmpi sgt, %2, %c0 : index
      %4 = scf.if %3 -> (i32) {
        %6 = arith.divsi %arg1, %arg2 : i32
        scf.yield %6 : i32
      } else {
        scf.yield %arg1 : i32
      }
      %5 = arith.addi %arg6, %4 : i32
      scf.yield %5 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}
