// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-parallelize
// signature: diagnostic: affine.parallel op result type cannot match reduction attribute; index-iter-arg; option parallel-reductions
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// entry: reduce
// input: [0 : index]
// observed: 'affine.parallel' op result type cannot match reduction attribute
// cause: the pass makes a reduction of index type, but the affine.parallel verifier takes only integer types
// where: isResultTypeMatchAtomicRMWKind (AffineOps.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-393

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize{parallel-reductions=true}))'

func.func @reduce(%arg0: index) {
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %arg0) -> (index) {
    %1 = arith.addi %arg2, %c0 : index
    affine.yield %1 : index
  }
  return
}
