// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: canonicalize
// signature: integer-induction-variable; non-dividing-step; non-unit-step; scf.for; unsigned-loop; wrong-result
// pipeline: builtin.module(func.func(canonicalize))
// @main gives: 1
// cause: an unsigned step with its top bit set is read as negative
// note: this may be a breach of the pass's preconditions

func.func @main() -> (i32) {
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %km126_i8 = arith.constant -126 : i8
  %k0_i8 = arith.constant 0 : i8
  %k100_i8 = arith.constant 100 : i8
  %r = scf.for unsigned %i = %k0_i8 to %k100_i8 step %km126_i8 iter_args(%s = %k0) -> (i32) : i8 {
    %s1 = arith.addi %s, %k1 : i32
    scf.yield %s1 : i32
  }
  return %r : i32
}
