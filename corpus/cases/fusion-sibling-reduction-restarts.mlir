// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; deep-loop-nest; loop-nest; sibling-loops; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>, dense<[1, 2]> : tensor<2xi32>, 1 : i32, 1 : i32]
// observed: argument 1[0]: expected 4, got 3
// cause: a sibling's reduction loop is cut to one iteration above the innermost depth, so each one starts from the init
// where: fuseLoops (LoopFusionUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13002-case-13495

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2x2xi32>, %arg1: memref<2xi32>, %arg2: i32, %arg3: i32) {
  %0 = affine.for %arg4 = 0 to 2 iter_args(%arg5 = %arg2) -> (i32) {
    %1 = affine.for %arg6 = 0 to 2 iter_args(%arg7 = %arg5) -> (i32) {
      %2 = affine.for %arg8 = 0 to 2 iter_args(%arg9 = %arg7) -> (i32) {
        %3 = affine.load %arg0[%arg4, %arg6] : memref<2x2xi32>
        affine.yield %3 : i32
      }
      affine.yield %2 : i32
    }
    affine.yield %1 : i32
  }
  affine.for %arg4 = 0 to 2 {
    %1 = affine.for %arg5 = 0 to 2 iter_args(%arg6 = %arg3) -> (i32) {
      %2 = affine.load %arg0[%arg4, %arg5] : memref<2x2xi32>
      %3 = arith.addi %arg6, %2 : i32
      affine.yield %3 : i32
    }
    affine.store %1, %arg1[%arg4] : memref<2xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global "private" @main_arg1 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2x2xi32>
  %arg1 = memref.get_global @main_arg1 : memref<2xi32>
  %arg2 = arith.constant 1 : i32
  %arg3 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1, %arg2, %arg3) : (memref<2x2xi32>, memref<2xi32>, i32, i32) -> ()
  %arg1_any = memref.cast %arg1 : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%arg1_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [4,  8]
