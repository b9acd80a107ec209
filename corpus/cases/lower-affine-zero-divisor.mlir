// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: lower-affine
// signature: diagnostic: affine.if op operand cannot be used as a dimension id
// target: interp
// pipeline: builtin.module(lower-affine)
// entry: reduce
// input: []
// observed: 'affine.if' op operand cannot be used as a dimension id
// cause: an op with a zero divisor is refused, but the pass carries on and leaves it inside an scf.for
// where: LowerAffine::runOnOperation (AffineToStandard.cpp)
// note: this may be a breach of the pass's preconditions
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-19016

// RUN: mlir-opt %s --pass-pipeline='builtin.module(lower-affine)'

func.func @reduce() {
  %c0 = arith.constant 0 : index
  affine.for %arg0 = 0 to 0 {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%arg0)[%c0]
    affine.if affine_set<(d0) : (d0 >= 0)>(%0) {
    }
  }
  return
}
