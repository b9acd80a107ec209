// redcheck-case: 2
// expect: 19=pass
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true},lower-affine,canonicalize))
// @main gives: 7 12 -4

func.func @main() -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %km4 = arith.constant -4 : i32
  %k1 = arith.constant 1 : i32
  %k7 = arith.constant 7 : i32
  %k12 = arith.constant 12 : i32
  %A = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<8xi32>
  }
  %n_box = memref.alloca() : memref<index>
  memref.store %c0, %n_box[] : memref<index>
  %n = memref.load %n_box[] : memref<index>
  %a = affine.for %i = 0 to %n iter_args(%s = %k7) -> (i32) {
    %v = affine.load %A[%i] : memref<8xi32>
    %s1 = arith.muli %s, %v : i32
    affine.yield %s1 : i32
  }
  %b = affine.for %i = 5 to %n iter_args(%s = %k12) -> (i32) {
    %v = affine.load %A[%i] : memref<8xi32>
    %s1 = arith.andi %s, %v : i32
    affine.yield %s1 : i32
  }
  %d = affine.for %i = 6 to 2 iter_args(%s = %km4) -> (i32) {
    %v = affine.load %A[%i] : memref<8xi32>
    %s1 = arith.addi %s, %v : i32
    affine.yield %s1 : i32
  }
  return %a, %b, %d : i32, i32, i32
}
