// redcheck-case: 2
// expect: 19=pass
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))
// @main gives: 1 4906200

func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %k1 = arith.constant 1 : i32
  %k3 = arith.constant 3 : i32
  %k1000 = arith.constant 1000 : i32
  %A = memref.alloc() : memref<7xi32>
  scf.for %i = %c0 to %c7 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<7xi32>
  }
  %a = affine.for %i = 0 to 7 iter_args(%s = %k1000) -> (i32) {
    %v = affine.load %A[%i] : memref<7xi32>
    %s1 = arith.minsi %s, %v : i32
    affine.yield %s1 : i32
  }
  %b = affine.for %i = 0 to 7 iter_args(%s = %k3) -> (i32) {
    %v = affine.load %A[%i] : memref<7xi32>
    %s1 = arith.muli %s, %v : i32
    affine.yield %s1 : i32
  }
  return %a, %b : i32, i32
}
