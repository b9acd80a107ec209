// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; sibling-loops; single-iteration; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, dense<[1]> : tensor<1xi32>]
// observed: argument 0[0]: expected 1, got 0
// cause: only memrefs the producer writes limit the depth, so it is rerun after the consumer overwrites its input
// where: getMaxLoopDepth (LoopFusionUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-15432

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %arg1[0] : memref<1xi32>
    affine.store %0, %arg0[0] : memref<1xi32>
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    %c0_i32 = arith.constant 0 : i32
    affine.store %c0_i32, %arg1[0] : memref<1xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[1]>
memref.global "private" @main_arg1 : memref<1xi32> = dense<[1]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = memref.get_global @main_arg1 : memref<1xi32>
  call @reduce(%arg0, %arg1) : (memref<1xi32>, memref<1xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<1xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1]
