// redcheck-case: 2
// expect: 19=pass 20=invalid-ir
// failing-pass: convert-parallel-loops-to-gpu
// signature: invariant: invalid-block-size
// target: cuda
// pipeline: builtin.module(func.func(convert-parallel-loops-to-gpu))
// entry: reduce
// input: [1 : i32]
// observed: @reduce_kernel is launched with a block of -1x1x1 threads; the device supports 1 to 1024, within 1024x1024x64
// cause: the trip count becomes a launch size with no clamp or guard, so an empty range gives a size of 0 or less
// where: processParallelLoop (SCFToGPU.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-8608

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  scf.parallel (%arg1) = (%c0) to (%c0) step (%c1) {
    %0 = scf.parallel (%arg2) = (%c0) to (%c-1) step (%c1) init (%arg0) -> i32 {
      %c0_i32 = arith.constant 0 : i32
      scf.reduce(%c0_i32 : i32) {
      ^bb0(%arg3: i32, %arg4: i32):
        scf.reduce.return %arg3 : i32
      }
    } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    scf.reduce 
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}
