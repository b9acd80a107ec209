// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; scaled-index; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 4 : index]
// observed: undefined behaviour: affine.load at 3:10: subscript 3 is out of bounds for size 3
// cause: copy loops take their bounds from an over-approximated region that is not clipped to the memref's shape
// where: generateCopy (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-4327

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<3xi32>, %arg1: index) {
  affine.for %arg2 = 0 to affine_map<()[s0] -> (s0 ceildiv 2)>()[%arg1] {
    %0 = affine.load %arg0[%arg2 * 2] : memref<3xi32>
  }
  return
}
