// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll-jam
// signature: affine.for; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// entry: reduce
// input: [1 : i32, 1 : i32]
// observed: result 0: expected 3, got 4
// cause: every jammed copy of a reduction starts from the init value instead of the identity
// where: loopUnrollJamByFactor (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-85

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = arith.addi %arg3, %arg1 : i32
    affine.yield %1 : i32
  }
  return %0 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant 1 : i32
  %result = call @reduce(%arg0, %arg1) : (i32, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 3
