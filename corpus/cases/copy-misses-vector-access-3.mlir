// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; scf-branch; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32, 1 : i32, false]
// observed: undefined behaviour: affine.vector_load at 7:12: subscript 1 is out of bounds for size 1
// cause: vector loads and stores are left out of the copied region but are still redirected to the buffer
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11002-case-5236

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32, %arg2: i32, %arg3: i1) {
  affine.for %arg4 = 0 to 2 {
    %0:2 = scf.if %arg3 -> (i32, i32) {
      %1 = affine.load %arg0[0] : memref<2xi32>
      scf.yield %arg1, %arg2 : i32, i32
    } else {
      %1 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
      scf.yield %arg1, %arg2 : i32, i32
    }
  }
  return
}
