// redcheck-case: 2
// expect: 19=pass 22=miscompile
// failing-pass: convert-parallel-loops-to-gpu
// signature: data-race; loop-nest; scf.parallel; store
// target: interp
// pipeline: builtin.module(func.func(convert-parallel-loops-to-gpu))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: argument 0[0]: expected 2, got 3; a write by memref.store at 8:5 races with a read by memref.load at 6:10
// cause: side effects beside a thread-mapped inner loop are not limited to one thread, so every thread repeats them
// where: ParallelToGpuLaunchLowering::matchAndRewrite (SCFToGPU.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-20552

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
    %0 = memref.load %arg0[%arg2] : memref<2xi32>
    %1 = arith.addi %0, %arg1 : i32
    memref.store %1, %arg0[%arg2] : memref<2xi32>
    scf.parallel (%arg3) = (%c0) to (%c2) step (%c1) {
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    scf.reduce 
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}
