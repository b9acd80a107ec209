// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-super-vectorize
// signature: affine.for; crash; loop-nest; sibling-loops; variable-bound
// crash-signature: mlir::affine::NestedPattern::matchOne < mlir::affine::isVectorizableLoopBody
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// entry: reduce
// input: [0 : index]
// observed: the compiler died: Segmentation fault
// cause: an outer loop joins only the bucket of its first inner loop, so a sibling is visited after being erased
// where: computeIntersectionBuckets (SuperVectorize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-23138

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))'

func.func @reduce(%arg0: index) {
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = arith.index_cast %arg2 : index to i32
    }
    affine.for %arg2 = 0 to %arg0 {
    }
  }
  return
}
