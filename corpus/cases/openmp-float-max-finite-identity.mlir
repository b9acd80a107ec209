// redcheck-case: 2
// expect: 20=miscompile
// failing-pass: convert-scf-to-openmp
// signature: arith.cmpf; arith.select; f32; scf.parallel; wrong-result
// pipeline: builtin.module(convert-scf-to-openmp)
// @main gives: -inf
// cause: float min/max identity is the largest finite value, not infinity

func.func @main() -> (f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ninf = arith.constant 0xFF800000 : f32
  %A = memref.alloc() : memref<2xf32>
  %A0 = arith.constant 0xFF800000 : f32
  memref.store %A0, %A[%c0] : memref<2xf32>
  %A1 = arith.constant 0xFF800000 : f32
  memref.store %A1, %A[%c1] : memref<2xf32>
  %res = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%ninf) -> f32 {
    %v = memref.load %A[%i] : memref<2xf32>
    scf.reduce(%v : f32) {
    ^bb0(%l: f32, %r: f32):
      %p = arith.cmpf ogt, %l, %r : f32
      %o = arith.select %p, %l, %r : f32
      scf.reduce.return %o : f32
    }
  }
  return %res : f32
}
