// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-scf-to-openmp
// signature: diagnostic: llvm.atomicrmw op expected LLVM IR integer type
// target: interp
// pipeline: builtin.module(convert-scf-to-openmp)
// entry: reduce
// input: [true, true]
// observed: 'llvm.atomicrmw' op expected LLVM IR integer type
// cause: every scalar type gets an atomic combiner, though llvm.atomicrmw does not take i1
// where: supportsAtomic (SCFToOpenMP.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-5854

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-openmp)'

func.func @reduce(%arg0: i1, %arg1: i1) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.parallel (%arg2) = (%c0) to (%c0_0) step (%c1) init (%arg0) -> i1 {
    scf.reduce(%arg1 : i1) {
    ^bb0(%arg3: i1, %arg4: i1):
      %1 = arith.addi %arg3, %arg4 : i1
      scf.reduce.return %1 : i1
    }
  }
  return
}
