// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-loop-fusion
// signature: affine.for; crash; sibling-loops
// crash-signature: mlir::detail::OpToOpPassAdaptor::run < mlir::detail::OpToOpPassAdaptor::runPipeline
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: the compiler died: Segmentation fault
// cause: promoting a fused reduction replaces the destination loop, but the pass goes on using the erased one
// where: fuseWithSiblingNodes (LoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-1-case-487

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) {
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = affine.load %arg0[%arg2] : memref<2xi32>
    %2 = arith.addi %arg3, %1 : i32
    affine.yield %2 : i32
  }
  affine.for %arg2 = 0 to 2 {
    %1 = affine.load %arg0[%arg2] : memref<2xi32>
  }
  return
}
