// redcheck-case: 2
// expect: 19=pass 22=invalid-ir
// failing-pass: affine-parallelize
// signature: arith.xori; diagnostic: affine.parallel op result type cannot match reduction attribute; option parallel-reductions
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// @main gives: 19
// cause: xori/maxnumf/minnumf are recognised, but the verifier does not list them
// report: https://github.com/llvm/llvm-project/issues/184450

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %k1 = arith.constant 1 : i32
  %k3 = arith.constant 3 : i32
  %A = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<8xi32>
  }
  %r = affine.for %i = 0 to 8 iter_args(%s = %k3) -> (i32) {
    %v = affine.load %A[%i] : memref<8xi32>
    %s1 = arith.xori %s, %v : i32
    affine.yield %s1 : i32
  }
  return %r : i32
}
