// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-parallelize
// signature: affine.for; data-race; loop-nest; view
// target: interp
// pipeline: builtin.module(func.func(affine-parallelize))
// entry: reduce
// schedule: reverse
// input: [dense<[1, 2]> : tensor<2xi32>]
// observed: argument 0[0]: expected 2, got 1; a write by affine.store at 6:7 races with a read by affine.load at 5:12
// cause: the dependence test takes two different memref values as disjoint, even if one is a view of the other
// where: checkMemrefAccessDependence (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-9274

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>) {
  %cast = memref.cast %arg0 : memref<2xi32> to memref<?xi32>
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %cast[%arg2] : memref<?xi32>
      affine.store %0, %arg0[%arg1] : memref<2xi32>
    }
  }
  return
}
