// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-super-vectorize
// signature: affine.for; crash; option vectorize-reductions
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))
// @main gives: 812
// cause: giving up erases the vector loop but leaves the vector.reduction that uses it

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<8xi32>
  }
  %r = affine.for %i = 0 to 8 iter_args(%s = %k0) -> (i32) {
    %v = affine.load %A[%i] : memref<8xi32>
    %x = arith.index_cast %i : index to i32
    %w = arith.muli %v, %x : i32
    %s1 = arith.addi %s, %w : i32
    affine.yield %s1 : i32
  }
  return %r : i32
}
