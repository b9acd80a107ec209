// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-coalescing
// signature: adds arith.divsi; adds arith.muli; adds arith.remsi; integer-induction-variable; loop-nest; many-iterations; scf.for; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: [1 : i32, 2 : i32]
// observed: result 0: expected 2, got 1
// cause: the trip counts of scf.for loops are multiplied in the type of their induction variables, where the product may overflow
// where: coalesceLoops (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13001-case-4541

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c0_i8 = arith.constant 0 : i8
  %c2_i8 = arith.constant 2 : i8
  %c1_i8 = arith.constant 1 : i8
  %c64_i8 = arith.constant 64 : i8
  %0 = scf.for %arg2 = %c0_i8 to %c2_i8 step %c1_i8 iter_args(%arg3 = %arg0) -> (i32)  : i8 {
    %1 = scf.for %arg4 = %c0_i8 to %c64_i8 step %c1_i8 iter_args(%arg5 = %arg3) -> (i32)  : i8 {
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
