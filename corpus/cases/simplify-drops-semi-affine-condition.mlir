// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-simplify-structures
// signature: affine.for; affine.if; semi-affine-expression; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-simplify-structures))
// entry: reduce
// input: [1 : i32, 1 : i32]
// observed: result 0: expected 2, got 3
// cause: a semi-affine set cannot be flattened and is left with no constraints, so the condition becomes true
// where: simplifyIntegerSet (Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-2434

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-simplify-structures))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = affine.if affine_set<(d0)[s0] : (d0 mod s0 == 0)>(%arg2)[%c2] -> i32 {
      %2 = arith.addi %arg3, %arg1 : i32
      affine.yield %2 : i32
    } else {
      affine.yield %arg3 : i32
    }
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

// CHECK: 2
