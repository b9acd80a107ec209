// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll
// signature: affine.for; arith.select; multiple-iter-args; shared-init; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=2 unroll-num-reps=2}))
// entry: reduce
// input: [1 : i32, true, true, false]
// observed: result 0: expected 2, got 1
// cause: cleanup loop inits are replaced by value, not position, so iter_args sharing an init get the same result
// where: generateCleanupLoopForUnroll (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-3899

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2 unroll-num-reps=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i1, %arg2: i1, %arg3: i1) -> i32 {
  %0:3 = affine.for %arg4 = 0 to 3 iter_args(%arg5 = %arg0, %arg6 = %arg1, %arg7 = %arg1) -> (i32, i1, i1) {
    %1 = arith.index_cast %arg4 : index to i32
    %2 = arith.select %arg6, %1, %arg5 : i32
    affine.yield %2, %arg2, %arg3 : i32, i1, i1
  }
  return %0#0 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant true
  %arg2 = arith.constant true
  %arg3 = arith.constant false
  %result = call @reduce(%arg0, %arg1, %arg2, %arg3) : (i32, i1, i1, i1) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 2
