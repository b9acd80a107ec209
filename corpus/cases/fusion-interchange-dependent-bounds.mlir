// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-fusion
// signature: affine.for; diagnostic: operand does not dominate this use; loop-nest; outer-loop-bound; sibling-loops; store
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[971, -444]> : tensor<2xi32>, -877 : i32]
// observed: operand #0 does not dominate this use
// cause: loops are interchanged even when an inner bound uses the outer induction variable
// where: sinkSequentialLoops (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1819

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
  }
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to affine_map<(d0) -> (d0 + 1)>(%arg2) {
      affine.store %arg1, %arg0[%arg3] : memref<2xi32>
    }
  }
  return
}
