// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; loop-nest; scaled-index; sibling-loops; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [dense<[1, 2, 3, 4]> : tensor<4xi32>, 1 : i32, 2 : i32]
// observed: argument 0[0]: expected 2, got 1
// cause: a producer store is rerun on later consumer iterations, overwriting what the consumer has stored
// where: getMaxLoopDepth (LoopFusionUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11002-case-12064

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<4xi32>, %arg1: i32, %arg2: i32) {
  affine.for %arg3 = 0 to 2 {
    affine.store %arg1, %arg0[%arg3] : memref<4xi32>
  }
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %arg0[%arg3 * 2 + %arg4] : memref<4xi32>
      affine.store %arg2, %arg0[%arg3 * 2 + %arg4] : memref<4xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<4xi32>
  %arg1 = arith.constant 1 : i32
  %arg2 = arith.constant 2 : i32
  call @reduce(%arg0, %arg1, %arg2) : (memref<4xi32>, i32, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<4xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [2,  2,  2,  2]
