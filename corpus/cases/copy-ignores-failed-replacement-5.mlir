// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; func.call; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32, 1 : i32]
// observed: argument 0[0]: expected 1, got poison
// cause: a non-affine user makes the memref replacement fail, but the unused buffer is still copied back
// where: generateCopy (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-21720

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) {
  %c0 = arith.constant 0 : index
  affine.for %arg3 = 0 to 2 {
    func.call @add_i32_into_0(%arg1, %arg0, %c0) : (i32, memref<1xi32>, index) -> ()
    affine.store %arg2, %arg0[0] : memref<1xi32>
  }
  return
}
func.func private @add_i32_into_0(%arg0: i32, %arg1: memref<1xi32>, %arg2: index) {
  return
}
