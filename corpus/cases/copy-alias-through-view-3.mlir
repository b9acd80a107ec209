// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; loop-nest; scf.for; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>]
// observed: argument 0[0]: expected 1, got 2
// cause: regions are kept per SSA value, so a memref is buffered while a view of it is accessed separately
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-14025

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %cast = memref.cast %arg0 : memref<2xi32> to memref<?xi32>
  affine.for %arg1 = 0 to 2 {
    scf.for %arg2 = %c0 to %c2 step %c1 {
      %0 = affine.load %cast[%arg1] : memref<?xi32>
      memref.store %0, %arg0[%arg2] : memref<2xi32>
    }
  }
  return
}
