// redcheck-case: 2
// expect: 21=invalid-ir
// failing-pass: affine-data-copy-generate
// signature: diagnostic: operand does not dominate this use; store
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate{fast-mem-space=0},affine-data-copy-generate))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, dense<[1]> : tensor<1xi32>]
// observed: operand #0 does not dominate this use
// cause: the copy-in goes at the start of a straight-line range even when the memref is defined later in it
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-31568

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate{fast-mem-space=0},affine-data-copy-generate))'

func.func @reduce(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  %0 = affine.load %arg1[0] : memref<1xi32>
  affine.store %0, %arg0[0] : memref<1xi32>
  return
}
