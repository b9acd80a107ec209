// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-scf-to-openmp
// signature: diagnostic: llvm.mlir.constant op result must be LLVM dialect-compatible type but got; index-iter-arg
// target: interp
// pipeline: builtin.module(convert-scf-to-openmp{num-threads=2})
// entry: reduce
// input: [0 : index]
// observed: 'llvm.mlir.constant' op result #0 must be LLVM dialect-compatible type, but got 'index'
// cause: an index reduction is treated as a fixed-width LLVM integer, giving invalid ops or, for andi, a crash
// where: declareReduction (SCFToOpenMP.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1162

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-openmp{num-threads=2})'

func.func @reduce(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_1 = arith.constant 0 : index
  %0 = scf.parallel (%arg1) = (%c0) to (%c0_0) step (%c1) init (%arg0) -> index {
    scf.reduce(%c0_1 : index) {
    ^bb0(%arg2: index, %arg3: index):
      %1 = arith.addi %arg2, %arg3 : index
      scf.reduce.return %1 : index
    }
  }
  return
}
