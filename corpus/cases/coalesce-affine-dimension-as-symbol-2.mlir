// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-coalescing
// signature: diagnostic: affine.store op operand cannot be used as a dimension id
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: [dense<[971]> : tensor<1xi32>, -404 : i32]
// observed: 'affine.store' op operand cannot be used as a dimension id
// cause: an inner bound that depends on an enclosing induction variable is used as an affine symbol
// where: coalesceLoops (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-36212

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = 0 to min affine_map<(d0) -> (0, d0)>(%arg2) {
        affine.store %arg1, %arg0[%arg3] : memref<1xi32>
      }
    }
  }
  return
}
