// redcheck-case: 2
// expect: 19=pass 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; deep-loop-nest; empty-range; loop-nest; outer-loop-bound; sibling-loops; single-iteration; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 1 : i32]
// observed: undefined behaviour: affine.load at 8:14: subscript 1 is out of bounds for size 1
// cause: a private buffer replaces the memref without checking that the slice writes all the consumer reads
// where: canCreatePrivateMemRef (LoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11003-case-808

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to affine_map<(d0) -> (d0)>(%arg2) {
      affine.for %arg4 = 0 to 2 {
        affine.store %arg1, %arg0[%arg4] : memref<3xi32>
      }
      affine.for %arg4 = 0 to 2 {
        %0 = affine.load %arg0[%arg2 + %arg4] : memref<3xi32>
      }
    }
  }
  return
}
