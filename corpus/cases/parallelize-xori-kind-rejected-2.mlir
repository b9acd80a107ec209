// redcheck-case: 2
// expect: 19=pass 22=invalid-ir
// failing-pass: affine-parallelize
// signature: arith.xori; diagnostic: affine.parallel op result type cannot match reduction attribute; option parallel-reductions
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// entry: reduce
// input: [-746 : i32, 444 : i32]
// observed: 'affine.parallel' op result type cannot match reduction attribute
// cause: the pass makes an xori reduction, a kind that the affine.parallel verifier does not list
// where: isResultTypeMatchAtomicRMWKind (AffineOps.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-62

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize{parallel-reductions=true}))'

func.func @reduce(%arg0: i32, %arg1: i32) {
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = arith.xori %arg3, %arg1 : i32
    affine.yield %1 : i32
  }
  return
}
