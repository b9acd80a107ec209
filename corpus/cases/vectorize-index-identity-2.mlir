// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-super-vectorize
// signature: affine.for; arith.maxsi; crash; index-iter-arg; option vectorize-reductions
// crash-signature: mlir::DenseElementsAttr::get
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))
// entry: reduce
// input: [0 : index]
// observed: the compiler died: Segmentation fault
// cause: an identity is built by casting the type to IntegerType, which index is not
// where: getIdentityValueAttr (ArithOps.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-12279

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))'

func.func @reduce(%arg0: index) {
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %arg0) -> (index) {
    %1 = arith.maxsi %arg2, %c0 : index
    affine.yield %1 : index
  }
  return
}
