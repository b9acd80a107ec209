// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; loop-nest; scf.for; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 2 : i32, 1 : i32]
// observed: result 0: expected 2, got 1
// cause: only users of the same SSA memref are searched for writes, so a load through a cast is hoisted past a store
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-5109

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %cast = memref.cast %arg0 : memref<1xi32> to memref<?xi32>
  %0 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg2) -> (i32) {
    scf.for %arg5 = %c0 to %c2 step %c1 {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
    %1 = affine.load %cast[0] : memref<?xi32>
    affine.yield %1 : i32
  }
  return %0 : i32
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[1]>
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = arith.constant 2 : i32
  %arg2 = arith.constant 1 : i32
  %result = call @reduce(%arg0, %arg1, %arg2) : (memref<1xi32>, i32, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 2
