// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine.for; option vectorize-reductions; scaled-index; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 1 : i32]
// observed: result 0: expected 5, got 4
// cause: any subscript that varies with the loop counts as unit stride, even with a factor or a floordiv
// where: isContiguousAccess (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-301

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3xi32>, %arg1: i32) -> i32 {
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = affine.load %arg0[%arg2 * 2] : memref<3xi32>
    %2 = arith.addi %arg3, %1 : i32
    affine.yield %2 : i32
  }
  return %0 : i32
}

memref.global "private" @main_arg0 : memref<3xi32> = dense<[1, 2, 3]>
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<3xi32>
  %arg1 = arith.constant 1 : i32
  %result = call @reduce(%arg0, %arg1) : (memref<3xi32>, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 5
