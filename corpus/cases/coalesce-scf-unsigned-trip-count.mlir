// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: affine-loop-coalescing
// signature: adds arith.muli; integer-induction-variable; loop-nest; non-dividing-step; non-unit-step; scf.for; unsigned-loop; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: [1 : i32, 2 : i32]
// observed: result 0: expected 2, got 1
// cause: the trip count of an unsigned loop is computed with a signed division
// where: emitNormalizedLoopBounds (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-11755

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c-2_i8 = arith.constant -2 : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for unsigned %arg2 = %c0_i8 to %c1_i8 step %c-2_i8 iter_args(%arg3 = %arg0) -> (i32)  : i8 {
    %1 = scf.for %arg4 = %c0 to %c1 step %c1 iter_args(%arg5 = %arg3) -> (i32) {
      scf.yield %arg1 : i32
    }
    scf.yield %1 : i32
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
