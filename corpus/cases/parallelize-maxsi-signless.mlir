// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-parallelize
// signature: arith.maxsi; diagnostic: affine.parallel op result type cannot match reduction attribute; option parallel-reductions
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// @main gives: 50
// cause: affine.parallel verifier wants si/ui types for maxs/mins/maxu/minu
// report: https://github.com/llvm/llvm-project/issues/189480

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %km5 = arith.constant -5 : i32
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<8xi32>
  }
  %r = affine.for %i = 0 to 8 iter_args(%s = %km5) -> (i32) {
    %v = affine.load %A[%i] : memref<8xi32>
    %s1 = arith.maxsi %s, %v : i32
    affine.yield %s1 : i32
  }
  return %r : i32
}
