// redcheck-case: 2
// expect: 19=crash
// failing-pass: lower-affine
// signature: affine.for; crash; loop-nest; semi-affine-expression; variable-bound
// crash-signature: mlir::scf::ForOp::build < mlir::scf::ForOp::create
// target: interp
// pipeline: builtin.module(lower-affine)
// entry: reduce
// input: []
// observed: the compiler died: Segmentation fault
// cause: a loop bound refused for dividing by 0 gives a null value, and the scf.for is built from it unchecked
// where: AffineForLowering::matchAndRewrite (AffineToStandard.cpp)
// note: this may be a breach of the pass's preconditions
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11001-case-6475

// RUN: mlir-opt %s --pass-pipeline='builtin.module(lower-affine)'

func.func @reduce() {
  %c0 = arith.constant 0 : index
  affine.for %arg0 = 0 to 0 {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%arg0)[%c0]
    affine.for %arg1 = affine_map<(d0) -> (d0)>(%0) to affine_map<(d0) -> (d0 + 1)>(%0) {
    }
  }
  return
}
