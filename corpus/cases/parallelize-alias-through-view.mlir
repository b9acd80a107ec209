// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; data-race; nonzero-lower-bound; view
// pipeline: builtin.module(func.func(affine-parallelize))
// @main gives: 213
// cause: dependence test takes two SSA memrefs as disjoint

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<9xi32>
  scf.for %i = %c0 to %c9 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<9xi32>
  }
  %B = memref.cast %A : memref<9xi32> to memref<?xi32>
  affine.for %i = 1 to 9 {
    %p = affine.load %B[%i - 1] : memref<?xi32>
    %v = affine.load %A[%i] : memref<9xi32>
    %s = arith.addi %p, %v : i32
    affine.store %s, %A[%i] : memref<9xi32>
  }
  %r = affine.load %A[8] : memref<9xi32>
  return %r : i32
}
