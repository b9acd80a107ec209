// redcheck-case: 2
// expect: 22=crash
// failing-pass: arith-int-range-narrowing
// signature: affine.for; crash; variable-bound
// crash-signature: mlir::dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments < mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors
// flaky: true
// target: interp
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=2}))
// entry: reduce
// input: [0 : index]
// observed: the compiler died: Segmentation fault
// cause: range analysis dereferences the empty optional that affine.for returns for a non-constant bound
// where: IntegerRangeAnalysis::visitNonControlFlowArguments (IntegerRangeAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-379

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=2}))'

func.func @reduce(%arg0: index) {
  affine.for %arg1 = 0 to %arg0 {
  }
  return
}
