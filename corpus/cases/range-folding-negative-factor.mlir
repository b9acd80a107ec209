// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-for-loop-range-folding
// signature: scf.for; undefined-behaviour
// pipeline: builtin.module(func.func(scf-for-loop-range-folding))
// @main gives: 80
// cause: a negative multiplier is folded into bounds and step
// report: https://github.com/llvm/llvm-project/issues/56235

func.func @main() -> (index) {
  %cm2 = arith.constant -2 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c100 = arith.constant 100 : index
  %r = scf.for %i = %c0 to %c5 step %c1 iter_args(%s = %c100) -> (index) {
    %w = arith.muli %i, %cm2 : index
    %s1 = arith.addi %s, %w : index
    scf.yield %s1 : index
  }
  return %r : index
}
