// redcheck-case: 2
// expect: 20=miscompile
// failing-pass: arith-int-range-narrowing
// signature: adds arith.index_castui; many-iterations; scf-branch; scf.for; wrong-result
// target: interp
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=8}))
// entry: reduce
// input: [-746 : i32, 3 : i32, 0 : i32]
// observed: result 0: expected 0, got 3
// cause: a signed cmpi is narrowed when its operands fit the smaller type only as unsigned numbers
// where: NarrowCmpI::matchAndRewrite (IntRangeOptimizations.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-1-case-844

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=8}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c220 = arith.constant 220 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg3 = %c0 to %c220 step %c1 iter_args(%arg4 = %arg0) -> (i32) {
    %1 = arith.cmpi sgt, %arg3, %c0 : index
    %2 = scf.if %1 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield %arg1 : i32
    }
    scf.yield %2 : i32
  }
  return %0 : i32
}

func.func @main() {
  %arg0 = arith.constant -746 : i32
  %arg1 = arith.constant 3 : i32
  %arg2 = arith.constant 0 : i32
  %result = call @reduce(%arg0, %arg1, %arg2) : (i32, i32, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 0
