// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: lower-affine
// signature: affine.for; arith.addf; f32; option parallel-reductions; strict-fp; wrong-result
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true},lower-affine))
// strict-fp: true
// @main gives: -0.0
// cause: addf identity is +0.0, not -0.0 (getIdentityValueAttr)

func.func @main() -> (f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %A = memref.alloc() : memref<2xf32>
  %A0 = arith.constant -0.0 : f32
  memref.store %A0, %A[%c0] : memref<2xf32>
  %A1 = arith.constant -0.0 : f32
  memref.store %A1, %A[%c1] : memref<2xf32>
  %init = arith.constant -0.0 : f32
  %r = affine.for %i = 0 to 2 iter_args(%s = %init) -> (f32) {
    %v = affine.load %A[%i] : memref<2xf32>
    %s1 = arith.addf %s, %v : f32
    affine.yield %s1 : f32
  }
  return %r : f32
}
