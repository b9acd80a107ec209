// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-super-vectorize
// signature: affine.for; arith.ori; crash; option vectorize-reductions
// crash-signature: use after erase of a value created by the pass
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))
// entry: reduce
// input: [8192 : i32]
// observed: the pass erases a value created by the pass that is still used
// cause: on giving up, the new vector loop is erased while the vector.reduction after it still uses its result
// where: vectorizeLoopNest (SuperVectorize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1948

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))'

func.func @reduce(%arg0: i32) {
  %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %arg0) -> (i32) {
    %1 = arith.index_cast %arg1 : index to i32
    %2 = arith.ori %arg2, %1 : i32
    affine.yield %2 : i32
  }
  return
}
