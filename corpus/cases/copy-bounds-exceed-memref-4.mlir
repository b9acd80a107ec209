// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; single-iteration; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : index]
// observed: undefined behaviour: affine.load at 3:10: subscript -1 is out of bounds for size 1
// cause: copy loops take their bounds from an over-approximated region that is not clipped to the memref's shape
// where: generateCopy (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-9537

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: index) {
  affine.for %arg2 = affine_map<()[s0] -> ((s0 floordiv 3) * 3)>()[%arg1] to %arg1 {
    %0 = affine.load %arg0[%arg2] : memref<1xi32>
  }
  return
}
