// redcheck-case: 2
// expect: 20=miscompile
// failing-pass: convert-scf-to-openmp
// signature: arith.addf; f32; scf.parallel; strict-fp; wrong-result
// pipeline: builtin.module(convert-scf-to-openmp)
// strict-fp: true
// @main gives: -0.0
// cause: addf identity is +0.0 in the OpenMP declaration

func.func @main() -> (f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %nz = arith.constant -0.0 : f32
  %res = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%nz) -> f32 {
    scf.reduce(%nz : f32) {
    ^bb0(%l: f32, %r: f32):
      %o = arith.addf %l, %r : f32
      scf.reduce.return %o : f32
    }
  }
  return %res : f32
}
