// redcheck-case: 2
// expect: 19=crash
// failing-pass: lower-affine
// signature: affine.parallel; crash
// pipeline: builtin.module(func.func(lower-affine))
// @main gives: 7
// cause: "assign" has no identity; a null attribute is used
// report: https://github.com/llvm/llvm-project/issues/64073

func.func @main() -> (i32) {
  %k7 = arith.constant 7 : i32
  %r = affine.parallel (%i) = (0) to (4) reduce ("assign") -> (i32) {
    affine.yield %k7 : i32
  }
  return %r : i32
}
