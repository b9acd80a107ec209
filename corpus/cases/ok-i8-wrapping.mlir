// redcheck-case: 2
// expect: 19=pass
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true},lower-affine))
// @main gives: 76 -77

func.func @main() -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %k1_i8 = arith.constant 1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k100_i8 = arith.constant 100 : i8
  %A = memref.alloc() : memref<16xi8>
  scf.for %i = %c0 to %c16 step %c1 {
    %x = arith.index_cast %i : index to i8
    %sq = arith.muli %x, %x : i8
    %v = arith.addi %sq, %k1_i8 : i8
    memref.store %v, %A[%i] : memref<16xi8>
  }
  %a = affine.for %i = 0 to 16 iter_args(%s = %k100_i8) -> (i8) {
    %v = affine.load %A[%i] : memref<16xi8>
    %s1 = arith.addi %s, %v : i8
    affine.yield %s1 : i8
  }
  %b = affine.for %i = 0 to 16 step 2 iter_args(%s = %k3_i8) -> (i8) {
    %v = affine.load %A[%i] : memref<16xi8>
    %s1 = arith.muli %s, %v : i8
    affine.yield %s1 : i8
  }
  return %a, %b : i8, i8
}
