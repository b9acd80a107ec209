// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-coalescing
// signature: loop-nest; multiple-iter-args; scf.for; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: [1 : i32, 2 : i32, 1 : i32]
// observed: result 0: expected 7, got 8
// cause: inner and outer iter_args are merged even when the inner body also reads the outer one
// where: coalescePerfectlyNestedSCFForLoops (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-5049

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg0, %arg5 = %arg2) -> (i32, i32) {
    %1:2 = scf.for %arg6 = %c0 to %c2 step %c1 iter_args(%arg7 = %arg4, %arg8 = %arg5) -> (i32, i32) {
      %2 = arith.addi %arg8, %arg4 : i32
      scf.yield %arg1, %2 : i32, i32
    }
    scf.yield %1#0, %1#1 : i32, i32
  }
  return %0#1 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant 2 : i32
  %arg2 = arith.constant 1 : i32
  %result = call @reduce(%arg0, %arg1, %arg2) : (i32, i32, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 7
