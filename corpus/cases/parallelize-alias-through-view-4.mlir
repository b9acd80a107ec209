// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; data-race; scaled-index; view
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize))
// entry: reduce
// schedule: reverse
// input: [dense<[1, 2, 3, 4]> : tensor<4xi32>]
// observed: argument 0[0]: expected 4, got 2; a write by affine.store at 5:5 races with a read by affine.load at 4:10
// cause: the dependence test takes two different memref values as disjoint, even if one is a view of the other
// where: checkMemrefAccessDependence (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-22720

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<4xi32>) {
  %subview = memref.subview %arg0[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  affine.for %arg1 = 0 to 2 {
    %0 = affine.load %subview[-%arg1 + 1] : memref<2xi32, strided<[2], offset: 1>>
    affine.store %0, %arg0[-%arg1 + 1] : memref<4xi32>
  }
  return
}
