// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32, 1 : i32]
// observed: result 0: expected 1, got 2
// cause: regions are kept per SSA value, so a memref is buffered while a view of it is accessed separately
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-12399

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32, %arg2: i32) -> i32 {
  %subview = memref.subview %arg0[1] [1] [2] : memref<2xi32> to memref<1xi32, strided<[2], offset: 1>>
  %0 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg1) -> (i32) {
    %1 = affine.load %arg0[1] : memref<2xi32>
    affine.store %arg2, %subview[0] : memref<1xi32, strided<[2], offset: 1>>
    affine.yield %1 : i32
  }
  return %0 : i32
}
