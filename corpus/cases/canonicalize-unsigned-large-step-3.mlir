// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: inline
// signature: integer-induction-variable; non-dividing-step; non-unit-step; scf.for; unsigned-loop; wrong-result
// target: interp
// pipeline: builtin.module(inline)
// entry: reduce
// input: [1 : i32, 2 : i32]
// observed: result 0: expected 2, got 1
// cause: an unsigned loop's step with its top bit set is read as negative, so the trip count comes out as zero
// where: constantTripCount (StaticValueUtils.cpp)
// note: this may be a breach of the pass's preconditions
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-2904

// RUN: mlir-opt %s --pass-pipeline='builtin.module(inline)' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c-1_i8 = arith.constant -1 : i8
  %0 = scf.for unsigned %arg2 = %c0_i8 to %c1_i8 step %c-1_i8 iter_args(%arg3 = %arg0) -> (i32)  : i8 {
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
