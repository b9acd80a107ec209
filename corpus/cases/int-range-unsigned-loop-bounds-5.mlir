// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: int-range-optimizations
// signature: constant-init; integer-induction-variable; non-dividing-step; non-unit-step; nonzero-lower-bound; scf.for; unsigned-loop; wrong-result
// target: interp
// pipeline: builtin.module(int-range-optimizations)
// entry: reduce
// input: []
// observed: result 0: expected 1, got 0
// cause: the induction variable's range is computed from signed bounds even when the scf.for is unsigned
// where: IntegerRangeAnalysis::visitNonControlFlowArguments (IntegerRangeAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11002-case-21688

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce() -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i8 = arith.constant 1 : i8
  %c2_i8 = arith.constant 2 : i8
  %c-2_i8 = arith.constant -2 : i8
  %0 = scf.for unsigned %arg0 = %c1_i8 to %c2_i8 step %c-2_i8 iter_args(%arg1 = %c0_i32) -> (i32)  : i8 {
    %1 = arith.index_castui %arg0 : i8 to index
    %2 = arith.index_cast %1 : index to i32
    scf.yield %2 : i32
  }
  return %0 : i32
}

func.func @main() {
  %result = call @reduce() : () -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 1
