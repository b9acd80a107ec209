// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-super-vectorize
// signature: affine.for; crash; loop-nest; sibling-loops
// crash-signature: mlir::detail::OpToOpPassAdaptor::run < mlir::detail::OpToOpPassAdaptor::runPipeline
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// entry: reduce
// input: []
// observed: the compiler died: Segmentation fault
// cause: an outer loop joins only the bucket of its first inner loop, so a sibling is visited after being erased
// where: computeIntersectionBuckets (SuperVectorize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11003-case-5730

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))'

func.func @reduce() {
  affine.for %arg0 = 0 to 2 {
    affine.for %arg1 = 0 to 0 {
      %0 = arith.index_cast %arg1 : index to i32
    }
    affine.for %arg1 = 0 to 0 {
    }
  }
  return
}
