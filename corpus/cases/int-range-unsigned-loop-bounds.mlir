// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: int-range-optimizations
// signature: integer-induction-variable; scf.for; unsigned-loop; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(int-range-optimizations)
// entry: reduce
// input: [1 : i32, 2147483647 : i32]
// observed: result 0: expected 0, got 1
// cause: the induction variable's range is computed from signed bounds even when the scf.for is unsigned
// where: IntegerRangeAnalysis::visitNonControlFlowArguments (IntegerRangeAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-6829

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c-2147483647_i32 = arith.constant -2147483647 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.for unsigned %arg2 = %arg1 to %c-2147483647_i32 step %c1_i32 iter_args(%arg3 = %arg0) -> (i32)  : i32 {
    %1 = arith.addi %arg3, %arg2 : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant 2147483647 : i32
  %result = call @reduce(%arg0, %arg1) : (i32, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 0
