// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; loop-nest; sibling-loops; single-iteration; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: undefined behaviour: affine.load at 7:12: subscript 1 is out of bounds for size 1
// cause: a private buffer replaces the memref without checking that the slice writes all the consumer reads
// where: canCreatePrivateMemRef (LoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-8424

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %arg0[0] : memref<2xi32>
  }
  affine.for %arg2 = 0 to 1 {
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg0[%arg3] : memref<2xi32>
      %c0_i32 = arith.constant 0 : i32
    }
  }
  return
}
