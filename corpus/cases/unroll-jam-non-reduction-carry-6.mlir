// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll-jam
// signature: affine.for; conversion; i8; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi8>, 1 : i32]
// observed: result 0: expected 2, got 1
// cause: iter_args that are not known reductions are still split into separate chains, and only the first is kept
// where: loopUnrollJamByFactor (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11002-case-15420

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi8>, %arg1: i32) -> i32 {
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = affine.load %arg0[%arg2] : memref<2xi8>
    %2 = arith.extui %1 : i8 to i32
    affine.yield %2 : i32
  }
  return %0 : i32
}

memref.global "private" @main_arg0 : memref<2xi8> = dense<[1, 2]>
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi8>
  %arg1 = arith.constant 1 : i32
  %result = call @reduce(%arg0, %arg1) : (memref<2xi8>, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 2
