// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: int-range-optimizations
// signature: scf-branch; scf.parallel; wrong-result
// target: interp
// pipeline: builtin.module(int-range-optimizations)
// entry: reduce
// input: [1 : i32, 1 : i32, 0 : index]
// observed: result 0: expected 3, got 0
// cause: scf.parallel results never get a range, so a join with a constant makes them that constant
// where: IntegerRangeAnalysis::visitNonControlFlowArguments (IntegerRangeAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-17526

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = scf.parallel (%arg3) = (%c0) to (%c2) step (%c1) init (%arg0) -> i32 {
    scf.reduce(%arg1 : i32) {
    ^bb0(%arg4: i32, %arg5: i32):
      %3 = arith.addi %arg4, %arg5 : i32
      scf.reduce.return %3 : i32
    }
  }
  %1 = arith.cmpi sge, %arg2, %c0 : index
  %2 = scf.if %1 -> (i32) {
    scf.yield %0 : i32
  } else {
    scf.yield %c0_i32 : i32
  }
  return %2 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant 1 : i32
  %arg2 = arith.constant 0 : index
  %result = call @reduce(%arg0, %arg1, %arg2) : (i32, i32, index) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 3
