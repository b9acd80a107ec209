// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-super-vectorize
// signature: affine.for; crash; loop-nest; outer-loop-bound
// crash-signature: use after erase of a region argument of affine.for
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))
// entry: reduce
// input: []
// observed: the pass erases a region argument of affine.for that is still used
// cause: new inner loops keep their old bound operands, so they use the induction variable of the erased outer loop
// where: vectorizeAffineForOp (SuperVectorize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-2204

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))'

func.func @reduce() {
  affine.for %arg0 = 0 to 2 {
    affine.for %arg1 = affine_map<(d0) -> (d0)>(%arg0) to min affine_map<(d0) -> (d0 + 2, 5)>(%arg0) {
    }
  }
  return
}
