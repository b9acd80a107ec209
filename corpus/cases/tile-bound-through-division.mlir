// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-tile
// signature: affine.for; diagnostic: operand does not dominate this use; loop-nest; outer-loop-bound
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{tile-sizes=2}))
// entry: reduce
// input: []
// observed: operand #0 does not dominate this use
// cause: an inner bound that divides the outer index passes as rectangular, as a local variable hides the link
// where: checkIfHyperRectangular (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-11073

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-sizes=2}))'

func.func @reduce() {
  affine.for %arg0 = 0 to 0 {
    affine.for %arg1 = 0 to affine_map<(d0) -> ((-d0) ceildiv 2)>(%arg0) {
    }
  }
  return
}
