// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: int-range-optimizations
// signature: arith.subi; scf-branch; scf.for; unsigned-loop; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(int-range-optimizations)
// entry: reduce
// input: [1 : i32, 2 : i32, 0 : index]
// observed: result 0: expected 2, got 1
// cause: the induction variable's range is computed from signed bounds even when the scf.for is unsigned
// where: IntegerRangeAnalysis::visitNonControlFlowArguments (IntegerRangeAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-41424

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
  %c9223372036854775801 = arith.constant 9223372036854775801 : index
  %c-9223372036854775807 = arith.constant -9223372036854775807 : index
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = arith.addi %arg2, %c9223372036854775801 : index
  %1 = scf.for unsigned %arg3 = %0 to %c-9223372036854775807 step %c1 iter_args(%arg4 = %arg0) -> (i32) {
    %2 = arith.subi %arg3, %c9223372036854775801 : index
    %3 = arith.cmpi eq, %2, %c0 : index
    %4 = scf.if %3 -> (i32) {
      scf.yield %arg1 : i32
    } else {
      scf.yield %arg4 : i32
    }
    scf.yield %4 : i32
  }
  return %1 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant 2 : i32
  %arg2 = arith.constant 0 : index
  %result = call @reduce(%arg0, %arg1, %arg2) : (i32, i32, index) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 2
