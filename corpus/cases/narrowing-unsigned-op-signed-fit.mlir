// redcheck-case: 2
// expect: 20=miscompile
// failing-pass: arith-int-range-narrowing
// signature: division; wrong-result
// target: interp
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=8}))
// entry: reduce
// input: []
// observed: result 0: expected 15, got 1
// cause: an unsigned op such as remui is narrowed when its operands fit the smaller type only as signed numbers
// where: NarrowElementwise::matchAndRewrite (IntRangeOptimizations.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-21518

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=8}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce() -> i32 {
  %c-1 = arith.constant -1 : index
  %c127 = arith.constant 127 : index
  %0 = arith.index_cast %c-1 : index to i32
  %1 = arith.index_cast %c127 : index to i32
  %2 = arith.remui %0, %1 : i32
  return %2 : i32
}

func.func @main() {
  %result = call @reduce() : () -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 15
