// redcheck-case: 2
// expect: 20=pass
// pipeline: builtin.module(convert-scf-to-openmp)
// @main gives: 1020

func.func @main() -> (i32) {
  %cm3 = arith.constant -3 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %k1000 = arith.constant 1000 : i32
  %res = scf.parallel (%i, %j) = (%cm3, %c1) to (%c4, %c6) step (%c2, %c3) init (%k1000) -> i32 {
    %p = arith.muli %i, %j : index
    %q = arith.addi %p, %j : index
    %v = arith.index_cast %q : index to i32
    scf.reduce(%v : i32) {
    ^bb0(%l: i32, %r: i32):
      %o = arith.addi %l, %r : i32
      scf.reduce.return %o : i32
    }
  }
  return %res : i32
}
