// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine.for; store; wrong-result
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))
// @main gives: 35 35
// cause: stores in the last partial vector are not masked
// report: https://github.com/llvm/llvm-project/issues/218120

func.func @main() -> (i32, i32) {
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
  %B = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %k0, %B[%i] : memref<8xi32>
  }
  %r = affine.for %i = 0 to 5 iter_args(%s = %k0) -> (i32) {
    %v = affine.load %A[%i] : memref<8xi32>
    affine.store %v, %B[%i] : memref<8xi32>
    %s1 = arith.addi %s, %v : i32
    affine.yield %s1 : i32
  }
  %b = scf.for %i = %c0 to %c8 step %c1 iter_args(%t = %k0) -> (i32) {
    %e = memref.load %B[%i] : memref<8xi32>
    %u = arith.addi %t, %e : i32
    scf.yield %u : i32
  }
  return %r, %b : i32, i32
}
