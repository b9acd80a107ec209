// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-parallel-loops-to-gpu
// signature: invariant: invalid-block-size
// target: cuda
// pipeline: builtin.module(func.func(convert-parallel-loops-to-gpu))
// entry: reduce
// input: []
// observed: a kernel is launched with a block of 0x1x1 threads; the device supports 1 to 1024, within 1024x1024x64
// cause: the trip count becomes a launch size with no clamp or guard, so an empty range gives a size of 0 or less
// where: processParallelLoop (SCFToGPU.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1585

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg0) = (%c0) to (%c0) step (%c1) {
    scf.reduce 
  } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}
