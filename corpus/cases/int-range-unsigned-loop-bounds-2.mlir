// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: int-range-optimizations
// signature: constant-init; integer-induction-variable; nonzero-lower-bound; scf.for; unsigned-loop; wrong-result
// target: interp
// pipeline: builtin.module(int-range-optimizations)
// entry: reduce
// input: []
// observed: result 0: expected -27, got 1
// cause: the induction variable's range is computed from signed bounds even when the scf.for is unsigned
// where: IntegerRangeAnalysis::visitNonControlFlowArguments (IntegerRangeAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-9274

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c2147483641_i32 = arith.constant 2147483641 : i32
  %c-2147483647_i32 = arith.constant -2147483647 : i32
  %0 = scf.for unsigned %arg0 = %c2147483641_i32 to %c-2147483647_i32 step %c1_i32 iter_args(%arg1 = %c1_i32) -> (i32)  : i32 {
    %1 = arith.addi %arg1, %arg0 : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

func.func @main() {
  %result = call @reduce() : () -> (i32)
  vector.print %result : i32
  return
}

// CHECK: -27
