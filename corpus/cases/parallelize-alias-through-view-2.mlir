// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; data-race; view
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize))
// entry: reduce
// schedule: reverse
// input: [dense<[1, 2, 3]> : tensor<3xi32>]
// observed: argument 0[0]: expected 2, got 3; a read by affine.load at 4:10 races with a write by affine.store at 5:5
// cause: the dependence test takes two different memref values as disjoint, even if one is a view of the other
// where: checkMemrefAccessDependence (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-10642

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi32>) {
  %subview = memref.subview %arg0[1] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1], offset: 1>>
  affine.for %arg1 = 0 to 2 {
    %0 = affine.load %subview[%arg1] : memref<2xi32, strided<[1], offset: 1>>
    affine.store %0, %arg0[%arg1] : memref<3xi32>
  }
  return
}
