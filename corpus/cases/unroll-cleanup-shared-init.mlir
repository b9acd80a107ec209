// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll
// signature: affine.for; multiple-iter-args; shared-init; wrong-result
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=4}))
// @main gives: 98 2464
// cause: cleanup loop is rewired with replaceUsesOfWith, so iter_args sharing one init value all get result 0

func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<7xi32>
  scf.for %i = %c0 to %c7 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<7xi32>
  }
  %r:2 = affine.for %i = 0 to 7 iter_args(%s = %k0, %q = %k0) -> (i32, i32) {
    %v = affine.load %A[%i] : memref<7xi32>
    %vv = arith.muli %v, %v : i32
    %s1 = arith.addi %s, %v : i32
    %q1 = arith.addi %q, %vv : i32
    affine.yield %s1, %q1 : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
