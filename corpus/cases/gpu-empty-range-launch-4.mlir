// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-parallel-loops-to-gpu
// signature: invariant: invalid-grid-size
// target: cuda
// pipeline: builtin.module(func.func(convert-parallel-loops-to-gpu))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32]
// observed: @reduce_kernel is launched with a grid of 0x1x1 blocks; the device supports 1x1x1 to 2147483647x65535x65535
// cause: the trip count becomes a launch size with no clamp or guard, so an empty range gives a size of 0 or less
// where: processParallelLoop (SCFToGPU.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-5664

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2) = (%c0) to (%c0) step (%c1) {
    memref.store %arg1, %arg0[%arg2] : memref<1xi32>
    scf.reduce 
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}
