// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine.for; option vectorize-reductions; scaled-index; wrong-result
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))
// @main gives: 568
// cause: any subscript varying with the loop is loaded as unit stride (A[7 - i] fails too)

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<16xi32>
  scf.for %i = %c0 to %c16 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<16xi32>
  }
  %r = affine.for %i = 0 to 8 iter_args(%s = %k0) -> (i32) {
    %v = affine.load %A[%i * 2] : memref<16xi32>
    %s1 = arith.addi %s, %v : i32
    affine.yield %s1 : i32
  }
  return %r : i32
}
