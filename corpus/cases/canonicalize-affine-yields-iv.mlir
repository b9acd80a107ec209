// redcheck-case: 2
// expect: 19=crash 21=pass
// pipeline: builtin.module(func.func(canonicalize))
// @main gives: 8
// cause: empty-loop folder took the induction variable as defined outside
// report: https://github.com/llvm/llvm-project/issues/74301

func.func @main() -> (index) {
  %c0 = arith.constant 0 : index
  %r = affine.for %i = 0 to 9 step 2 iter_args(%last = %c0) -> (index) {
    affine.yield %i : index
  }
  return %r : index
}
