// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; loop-nest; nonzero-lower-bound; sibling-loops; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, dense<[1, 2]> : tensor<2xi32>]
// observed: argument 0[1]: expected 1, got poison
// cause: the producer's own load is redirected to the new private buffer, which nothing has filled yet
// where: createPrivateMemRef (LoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-22859

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi32>, %arg1: memref<2xi32, 1>) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 1 to 3 {
      %0 = affine.load %arg1[%arg3 - 1] : memref<2xi32, 1>
      affine.store %0, %arg1[%arg3 - 1] : memref<2xi32, 1>
    }
  }
  affine.for %arg2 = 1 to 3 {
    %0 = affine.load %arg1[%arg2 - 1] : memref<2xi32, 1>
    affine.store %0, %arg0[%arg2] : memref<3xi32>
  }
  return
}
