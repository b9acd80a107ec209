// redcheck-case: 2
// expect: 19=miscompile 20=pass
// pipeline: builtin.module(func.func(scf-for-loop-range-folding))
// @main gives: 36
// cause: lower bound was not multiplied
// report: https://github.com/llvm/llvm-project/issues/83482

func.func @main() -> (index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c2 to %c5 step %c1 iter_args(%s = %c0) -> (index) {
    %w = arith.muli %i, %c4 : index
    %s1 = arith.addi %s, %w : index
    scf.yield %s1 : index
  }
  return %r : index
}
