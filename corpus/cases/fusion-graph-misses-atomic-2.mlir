// redcheck-case: 2
// expect: 21=pass 22=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; memref.atomic_rmw; option maximal; sibling-loops; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: result 0: expected 1, got 3
// cause: only plain loads and stores are handled, so memref.atomic_rmw hits an unreachable and gets no edge
// where: getMemRef, called by mayDependence (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-15069

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{maximal=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = affine.load %arg0[0] : memref<2xi32>
    affine.yield %1 : i32
  }
  affine.for %arg2 = 0 to 2 {
    %1 = affine.load %arg0[%arg2] : memref<2xi32>
    %2 = memref.atomic_rmw ori %1, %arg0[%c0] : (i32, memref<2xi32>) -> i32
  }
  return %0 : i32
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, 2]>
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  %arg1 = arith.constant 1 : i32
  %result = call @reduce(%arg0, %arg1) : (memref<2xi32>, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 1
