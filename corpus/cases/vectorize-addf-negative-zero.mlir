// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine.for; arith.addf; f32; option vectorize-reductions; strict-fp; wrong-result
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))
// strict-fp: true
// @main gives: -0.0
// cause: same identity table

func.func @main() -> (f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %A = memref.alloc() : memref<4xf32>
  %A0 = arith.constant -0.0 : f32
  memref.store %A0, %A[%c0] : memref<4xf32>
  %A1 = arith.constant -0.0 : f32
  memref.store %A1, %A[%c1] : memref<4xf32>
  %A2 = arith.constant -0.0 : f32
  memref.store %A2, %A[%c2] : memref<4xf32>
  %A3 = arith.constant -0.0 : f32
  memref.store %A3, %A[%c3] : memref<4xf32>
  %init = arith.constant -0.0 : f32
  %r = affine.for %i = 0 to 4 iter_args(%s = %init) -> (f32) {
    %v = affine.load %A[%i] : memref<4xf32>
    %s1 = arith.addf %s, %v : f32
    affine.yield %s1 : f32
  }
  return %r : f32
}
