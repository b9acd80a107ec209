// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-loop-coalescing
// signature: constant-init; crash; index-iter-arg; loop-nest; multiple-iter-args; scf.for; shared-init; yields-induction-variable
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// @main gives: 15 3
// cause: a yielded inner induction variable is used after it is destroyed
// report: https://github.com/llvm/llvm-project/issues/216903

func.func @main() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%s = %c0, %p = %c0) -> (index, index) {
    %in:2 = scf.for %j = %c0 to %c4 step %c1 iter_args(%t = %s, %q = %p) -> (index, index) {
      %t1 = arith.addi %t, %q : index
      scf.yield %t1, %j : index, index
    }
    scf.yield %in#0, %in#1 : index, index
  }
  return %r#0, %r#1 : index, index
}
