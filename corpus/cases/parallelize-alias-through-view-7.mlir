// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; data-race; loop-nest; scaled-index; view
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize))
// entry: reduce
// schedule: reverse
// input: [dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi32>]
// observed: argument 0[5]: expected 2, got 4; a write by affine.store at 7:7 races with a read by affine.load at 6:12
// cause: the dependence test takes two different memref values as disjoint, even if one is a view of the other
// where: checkMemrefAccessDependence (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11001-case-23032

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<8xi32>) {
  %subview = memref.subview %arg0[1] [4] [2] : memref<8xi32> to memref<4xi32, strided<[2], offset: 1>>
  %subview_0 = memref.subview %arg0[1] [3] [1] : memref<8xi32> to memref<3xi32, strided<[1], offset: 1>>
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %subview_0[%arg1 * 2] : memref<3xi32, strided<[1], offset: 1>>
      affine.store %0, %subview[%arg1 * 2 + %arg2] : memref<4xi32, strided<[2], offset: 1>>
    }
  }
  return
}
