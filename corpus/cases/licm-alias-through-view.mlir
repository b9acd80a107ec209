// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: [dense<[2]> : tensor<1xi32>, 1 : i32]
// observed: result 0: expected 1, got 2
// cause: only users of the same SSA memref are searched for writes, so a load through a cast is hoisted past a store
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-14501

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) -> i32 {
  %cast = memref.cast %arg0 : memref<1xi32> to memref<?xi32>
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = arith.index_cast %arg2 : index to i32
    affine.store %1, %arg0[0] : memref<1xi32>
    %2 = affine.load %cast[0] : memref<?xi32>
    affine.yield %2 : i32
  }
  return %0 : i32
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[2]>
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = arith.constant 1 : i32
  %result = call @reduce(%arg0, %arg1) : (memref<1xi32>, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 1
