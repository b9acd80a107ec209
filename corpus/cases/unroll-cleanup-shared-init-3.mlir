// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll
// signature: affine.for; multiple-iter-args; shared-init; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=3}))
// entry: reduce
// input: [1 : i32, 1 : i32, 1 : i32]
// observed: result 0: expected 5, got 2
// cause: cleanup loop inits are replaced by value, not position, so iter_args sharing an init get the same result
// where: generateCleanupLoopForUnroll (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1201

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=3}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %0:2 = affine.for %arg3 = 0 to 4 iter_args(%arg4 = %arg0, %arg5 = %arg0) -> (i32, i32) {
    %1 = arith.addi %arg4, %arg2 : i32
    affine.yield %1, %arg1 : i32, i32
  }
  return %0#0 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant 1 : i32
  %arg2 = arith.constant 1 : i32
  %result = call @reduce(%arg0, %arg1, %arg2) : (i32, i32, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 5
