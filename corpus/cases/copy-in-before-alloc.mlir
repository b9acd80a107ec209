// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-data-copy-generate
// signature: allocation; diagnostic: operand does not dominate this use
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>]
// observed: operand #0 does not dominate this use
// cause: the copy-in goes at the start of a straight-line range even when the memref is defined later in it
// where: affineDataCopyGenerate (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-5147

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate))'

func.func @reduce(%arg0: memref<1xi32>) {
  %0 = affine.load %arg0[0] : memref<1xi32>
  %alloc = memref.alloc() : memref<1xi32>
  %1 = affine.load %alloc[0] : memref<1xi32>
  return
}
