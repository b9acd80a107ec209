// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; data-race; option parallel-reductions; view
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// entry: reduce
// schedule: reverse
// input: [dense<[1, 2, 3, 4]> : tensor<4xi32>, 1 : i32, 1 : i32]
// observed: result 0: expected 3, got 4; a write by affine.store at 6:5 races with a read by affine.load at 4:10
// cause: the dependence test takes two different memref values as disjoint, even if one is a view of the other
// where: checkMemrefAccessDependence (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-30795

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<4xi32>, %arg1: i32, %arg2: i32) -> i32 {
  %subview = memref.subview %arg0[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  %0 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg1) -> (i32) {
    %1 = affine.load %arg0[%arg3] : memref<4xi32>
    %2 = arith.addi %arg4, %1 : i32
    affine.store %arg2, %subview[%arg3] : memref<2xi32, strided<[2], offset: 1>>
    affine.yield %2 : i32
  }
  return %0 : i32
}
