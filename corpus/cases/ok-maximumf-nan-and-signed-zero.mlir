// redcheck-case: 2
// expect: 19=pass
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true},lower-affine))
// @main gives: nan 0.0 -0.0

func.func @main() -> (f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %A = memref.alloc() : memref<3xf32>
  %A0 = arith.constant 2.0 : f32
  memref.store %A0, %A[%c0] : memref<3xf32>
  %A1 = arith.constant 0x7FC00000 : f32
  memref.store %A1, %A[%c1] : memref<3xf32>
  %A2 = arith.constant 5.0 : f32
  memref.store %A2, %A[%c2] : memref<3xf32>
  %Z = memref.alloc() : memref<3xf32>
  %Z0 = arith.constant -0.0 : f32
  memref.store %Z0, %Z[%c0] : memref<3xf32>
  %Z1 = arith.constant 0.0 : f32
  memref.store %Z1, %Z[%c1] : memref<3xf32>
  %Z2 = arith.constant -0.0 : f32
  memref.store %Z2, %Z[%c2] : memref<3xf32>
  %nz = arith.constant -0.0 : f32
  %pz = arith.constant 0.0 : f32
  %a = affine.for %i = 0 to 3 iter_args(%s = %pz) -> (f32) {
    %v = affine.load %A[%i] : memref<3xf32>
    %s1 = arith.maximumf %s, %v : f32
    affine.yield %s1 : f32
  }
  %b = affine.for %i = 0 to 3 iter_args(%s = %nz) -> (f32) {
    %v = affine.load %Z[%i] : memref<3xf32>
    %s1 = arith.maximumf %s, %v : f32
    affine.yield %s1 : f32
  }
  %d = affine.for %i = 0 to 3 iter_args(%s = %pz) -> (f32) {
    %v = affine.load %Z[%i] : memref<3xf32>
    %s1 = arith.minimumf %s, %v : f32
    affine.yield %s1 : f32
  }
  return %a, %b, %d : f32, f32, f32
}
