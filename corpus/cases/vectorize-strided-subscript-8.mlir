// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine-division; affine.for; loop-nest; option vectorize-reductions; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: result 0: expected 7, got poison
// cause: any subscript that varies with the loop counts as unit stride, even with a factor or a floordiv
// where: isContiguousAccess (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11001-case-10443

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) -> i32 {
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = affine.for %arg4 = 0 to 2 iter_args(%arg5 = %arg3) -> (i32) {
      %2 = affine.load %arg0[(%arg2 + %arg4) mod 2] : memref<2xi32>
      %3 = arith.addi %arg5, %2 : i32
      affine.yield %3 : i32
    }
    affine.yield %1 : i32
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

// CHECK: 7
