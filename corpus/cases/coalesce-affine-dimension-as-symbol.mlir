// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-coalescing
// signature: diagnostic: dimensional operand cannot be used as a symbol
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: []
// observed: dimensional operand cannot be used as a symbol
// cause: an inner bound that depends on an enclosing induction variable is used as an affine symbol
// where: coalesceLoops (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-17441

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

func.func @reduce() {
  affine.for %arg0 = 0 to 2 {
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to affine_map<(d0) -> (d0)>(%arg0) {
      }
    }
  }
  return
}
