// redcheck-case: 2
// expect: 22=crash
// failing-pass: int-range-optimizations
// signature: affine.for; crash; variable-bound
// crash-signature: mlir::dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments < mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors
// flaky: true
// target: interp
// pipeline: builtin.module(int-range-optimizations)
// entry: reduce
// input: [0 : index, 2 : index]
// observed: the compiler died: Segmentation fault
// cause: range analysis dereferences the empty optional that affine.for returns for a non-constant bound
// where: IntegerRangeAnalysis::visitNonControlFlowArguments (IntegerRangeAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-47

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)'

func.func @reduce(%arg0: index, %arg1: index) {
  affine.for %arg2 = 0 to %arg1 {
  }
  return
}
