// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; empty-range; wrong-result
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// @main gives: 9 0
// cause: a store is hoisted from a loop that may not run
// report: https://github.com/llvm/llvm-project/issues/128273

func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %k9 = arith.constant 9 : i32
  %A = memref.alloc() : memref<2x3xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      %row = arith.muli %i, %c3 : index
      %lin = arith.addi %row, %j : index
      %x = arith.index_cast %lin : index to i32
      %v = arith.addi %x, %k1 : i32
      memref.store %v, %A[%i, %j] : memref<2x3xi32>
    }
  }
  %flag = memref.alloc() : memref<1xi32>
  affine.store %k0, %flag[0] : memref<1xi32>
  %n_box = memref.alloca() : memref<index>
  memref.store %c0, %n_box[] : memref<index>
  %n = memref.load %n_box[] : memref<index>
  %r = affine.for %i = 0 to %n iter_args(%s = %k9) -> (i32) {
    affine.store %k1, %flag[0] : memref<1xi32>
    %v = affine.load %A[0, %i] : memref<2x3xi32>
    %s1 = arith.addi %s, %v : i32
    affine.yield %s1 : i32
  }
  %f = affine.load %flag[0] : memref<1xi32>
  return %r, %f : i32, i32
}
