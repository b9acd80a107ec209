// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; sibling-loops; store; wrong-result
// pipeline: builtin.module(func.func(affine-loop-fusion))
// @main gives: 58 60
// cause: an in-place producer is kept and also cloned into the consumer
// report: https://github.com/llvm/llvm-project/issues/210490

func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %k10 = arith.constant 10 : i32
  %A = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<8xi32>
  }
  %acc = memref.alloc() : memref<1xi32>
  affine.store %k0, %acc[0] : memref<1xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xi32>
    %w = arith.addi %v, %k10 : i32
    affine.store %w, %A[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    %v = affine.load %A[%i] : memref<8xi32>
    %s = affine.load %acc[0] : memref<1xi32>
    %s1 = arith.addi %s, %v : i32
    affine.store %s1, %acc[0] : memref<1xi32>
  }
  %r = affine.load %acc[0] : memref<1xi32>
  %last = affine.load %A[7] : memref<8xi32>
  return %r, %last : i32, i32
}
