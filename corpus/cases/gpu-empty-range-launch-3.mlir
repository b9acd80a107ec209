// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: convert-parallel-loops-to-gpu
// signature: empty-range; loop-nest; scf.parallel; undefined-behaviour
// target: interp
// pipeline: builtin.module(func.func(convert-parallel-loops-to-gpu))
// entry: reduce
// input: []
// observed: undefined behaviour: a launch of 0x1x1 blocks of -1x1x1 threads
// cause: the trip count becomes a launch size with no clamp or guard, so an empty range gives a size of 0 or less
// where: processParallelLoop (SCFToGPU.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-2364

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  scf.parallel (%arg0) = (%c0) to (%c0) step (%c1) {
    scf.parallel (%arg1) = (%c0) to (%c-1) step (%c1) {
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    scf.reduce 
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}
