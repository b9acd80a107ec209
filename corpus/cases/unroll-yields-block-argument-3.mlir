// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll
// signature: affine.for; loop-nest; multiple-iter-args; scf.for; wrong-result; yields-iter-arg
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=2 unroll-full-threshold=2}))
// entry: reduce
// input: [1 : i32, 2 : i32]
// observed: result 0: expected 2, got 1
// cause: a yielded iter_arg or induction variable is not remapped, so every copy yields what the first one did
// where: generateUnrolledLoop (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-4275

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2 unroll-full-threshold=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0:2 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0, %arg4 = %arg1) -> (i32, i32) {
    scf.for %arg5 = %c0 to %c2 step %c1 {
    }
    affine.yield %arg4, %arg3 : i32, i32
  }
  return %0#1 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant 2 : i32
  %result = call @reduce(%arg0, %arg1) : (i32, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 2
