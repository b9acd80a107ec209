// redcheck-case: 2
// expect: 19=pass 20=invalid-ir
// failing-pass: affine-loop-coalescing
// signature: diagnostic: affine.delinearize_index op no basis element may be statically non-positive
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: []
// observed: 'affine.delinearize_index' op no basis element may be statically non-positive
// cause: a constant trip count of zero is put in the basis of affine.delinearize_index, which must be positive
// where: delinearizeInductionVariable (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-64

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

func.func @reduce() {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_1 = arith.constant 0 : index
  %c1_2 = arith.constant 1 : index
  %c0_3 = arith.constant 0 : index
  scf.for %arg0 = %c0 to %c0_0 step %c1 {
    scf.for %arg1 = %c0_1 to %c0_3 step %c1_2 {
    }
  }
  return
}
