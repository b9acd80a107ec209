// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: convert-parallel-loops-to-gpu
// signature: empty-range; loop-nest; scf.parallel; wrong-result
// target: interp
// pipeline: builtin.module(func.func(convert-parallel-loops-to-gpu))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: argument 0[1]: expected 1, got 2
// cause: the trip count becomes a launch size with no clamp or guard, so an empty range gives a size of 0 or less
// where: processParallelLoop (SCFToGPU.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-1844

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
    scf.parallel (%arg3) = (%c0) to (%c0) step (%c1) {
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    memref.store %arg1, %arg0[%arg2] : memref<2xi32>
    scf.reduce 
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}
