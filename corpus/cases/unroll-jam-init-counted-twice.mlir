// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll-jam
// signature: affine.for; wrong-result
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// @main gives: 248
// cause: each jammed copy starts from the init value, not the identity

func.func @kernel(%A: memref<8xi32>, %init: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%s = %init) -> (i32) {
    %v = affine.load %A[%i] : memref<8xi32>
    %s1 = arith.addi %s, %v : i32
    affine.yield %s1 : i32
  }
  return %r : i32
}

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %k1 = arith.constant 1 : i32
  %k100 = arith.constant 100 : i32
  %A = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<8xi32>
  }
  %r = func.call @kernel(%A, %k100) : (memref<8xi32>, i32) -> i32
  return %r : i32
}
