// redcheck-case: 2
// expect: 21=crash
// failing-pass: affine-loop-fusion
// signature: affine.for; arith.ori; crash; scf.for; sibling-loops
// crash-signature: mlir::Operation::moveBefore < mlir::detail::OpToOpPassAdaptor::run
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [dense<[33554432]> : tensor<1xi32>, 16384 : i32]
// observed: the compiler died: Segmentation fault
// cause: promoting a fused reduction replaces the destination loop, but the pass goes on using the erased one
// where: fuseWithSiblingNodes (LoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-22518

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))'

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  %c1_2 = arith.constant 1 : index
  scf.for %arg2 = %c0 to %c2 step %c1 {
  }
  affine.for %arg2 = 0 to 2 {
    %1 = affine.load %arg0[0] : memref<1xi32>
  }
  %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = affine.load %arg0[0] : memref<1xi32>
    %2 = arith.ori %arg3, %1 : i32
    affine.yield %2 : i32
  }
  return
}
