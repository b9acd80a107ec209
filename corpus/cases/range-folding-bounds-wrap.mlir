// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: scf-for-loop-range-folding
// signature: scf.for; unsigned-loop; wrong-result
// target: interp
// pipeline: builtin.module(func.func(scf-for-loop-range-folding))
// entry: reduce
// input: [1 : i32, 2 : i32]
// observed: result 0: expected 2, got 1
// cause: an addend is folded into the bounds without checking for wrap-around, which empties an unsigned range
// where: ForLoopRangeFolding::runOnOperation (LoopRangeFolding.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-16433

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-for-loop-range-folding))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  %0 = scf.for unsigned %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = arith.addi %arg2, %c-1 : index
    scf.yield %arg1 : i32
  }
  return %0 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant 2 : i32
  %result = call @reduce(%arg0, %arg1) : (i32, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 2
