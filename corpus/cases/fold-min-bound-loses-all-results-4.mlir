// redcheck-case: 2
// expect: 21=invalid-ir
// failing-pass: inline
// signature: diagnostic: affine.for op expected upper bound map to have at least
// target: interp
// pipeline: builtin.module(inline)
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32]
// observed: 'affine.for' op expected upper bound map to have at least one result
// cause: an empty outer loop gives its index an inverted range, so each term of a min bound eliminates the other
// where: simplifyMinOrMaxExprWithOperands (AffineOps.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-32600

// RUN: mlir-opt %s --pass-pipeline='builtin.module(inline)'

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 0 {
    affine.for %arg3 = 0 to min affine_map<(d0) -> (0, d0)>(%arg2) {
      affine.store %arg1, %arg0[%arg2] : memref<1xi32>
    }
  }
  return
}
