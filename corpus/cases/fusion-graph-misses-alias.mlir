// redcheck-case: 2
// expect: 19=pass 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; sibling-loops; vector-access; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 2 : i32, 1 : i32, dense<[1, 2]> : tensor<2xi32>]
// observed: argument 0[0]: expected 3, got 2
// cause: graph edges are keyed by SSA memref, so dependences through a cast or subview are missed
// where: MemRefDependenceGraph::init (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-19332

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32, %arg3: memref<2xi32>) {
  affine.for %arg4 = 0 to 2 {
    affine.store %arg2, %arg3[%arg4] : memref<2xi32>
  }
  %cast = memref.cast %arg3 : memref<2xi32> to memref<?xi32>
  affine.store %arg1, %cast[0] : memref<?xi32>
  affine.for %arg4 = 0 to 2 {
    %0 = affine.vector_load %arg3[0] : memref<2xi32>, vector<2xi32>
    %1 = vector.reduction <add>, %0 : vector<2xi32> into i32
    affine.store %1, %arg0[0] : memref<1xi32>
  }
  memref.dealloc %arg3 : memref<2xi32>
  return
}
