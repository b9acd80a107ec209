// redcheck-case: 2
// expect: 21=crash
// failing-pass: affine-loop-fusion
// signature: affine.for; crash; deep-loop-nest; loop-nest; scaled-index; sibling-loops
// crash-signature: mlir::presburger::IntegerRelation::fourierMotzkinEliminate < mlir::presburger::IntegerRelation::projectOut
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [dense<[[[971]], [[-444]], [[-877]], [[-286]]]> : tensor<4x1x1xi32>]
// observed: the compiler died: Aborted: LLVM ERROR: out of memory
// cause: bounding a dependence distance multiplies constraints with no size limit, until memory runs out
// where: IntegerRelation::fourierMotzkinEliminate (IntegerRelation.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-5311

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))'

func.func @reduce(%arg0: memref<4x1x1xi32>) {
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 1 {
      affine.for %arg3 = 0 to 1 {
        affine.for %arg4 = 0 to 1 {
          affine.for %arg5 = 0 to 1 {
            %0 = affine.load %arg0[%arg1 + %arg5 * 2, %arg2 * 2 + %arg3, %arg4] : memref<4x1x1xi32>
            affine.store %0, %arg0[%arg1 * 2 + %arg2 + 1, %arg3 * 2 + %arg4, %arg5] : memref<4x1x1xi32>
          }
        }
      }
      affine.for %arg3 = 0 to 0 {
      }
    }
  }
  return
}
