// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: store; undefined-behaviour
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [1 : i32, dense<[1]> : tensor<1xi32>]
// observed: undefined behaviour: affine.store at 2:3: access to freed memory
// cause: a straight-line range runs past a dealloc, so the copy-out writes to freed memory
// where: AffineDataCopyGeneration::runOnBlock (AffineDataCopyGeneration.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-6806

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: i32, %arg1: memref<1xi32>) {
  affine.store %arg0, %arg1[0] : memref<1xi32>
  memref.dealloc %arg1 : memref<1xi32>
  return
}
