// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: scf-for-loop-peeling
// signature: diagnostic: affine.apply op operand must be variadic of index but got
// pipeline: builtin.module(func.func(scf-for-loop-peeling))
// @main gives: 13
// cause: affine.apply is built on i32 bounds
// report: https://github.com/llvm/llvm-project/issues/218238

func.func @main() -> (i32) {
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %k4 = arith.constant 4 : i32
  %k10 = arith.constant 10 : i32
  %n_box = memref.alloca() : memref<i32>
  memref.store %k10, %n_box[] : memref<i32>
  %n = memref.load %n_box[] : memref<i32>
  %r = scf.for %i = %k0 to %n step %k4 iter_args(%s = %k1) -> (i32) : i32 {
    %s1 = arith.addi %s, %i : i32
    scf.yield %s1 : i32
  }
  return %r : i32
}
