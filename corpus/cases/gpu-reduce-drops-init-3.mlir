// redcheck-case: 2
// expect: 19=pass 22=miscompile
// failing-pass: convert-parallel-loops-to-gpu
// signature: allocation; loop-nest; scf.parallel; wrong-result
// target: interp
// pipeline: builtin.module(func.func(convert-parallel-loops-to-gpu))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: argument 0[0]: expected 1, got 0
// cause: scf.reduce becomes a gpu.all_reduce whose result is never combined with the loop's init value
// where: ParallelToGpuLaunchLowering::matchAndRewrite (SCFToGPU.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-7642

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
    %alloca = memref.alloca() : memref<i32>
    %0 = scf.parallel (%arg3) = (%c0) to (%c2) step (%c1) init (%arg1) -> i32 {
      %c0_i32 = arith.constant 0 : i32
      scf.reduce(%c0_i32 : i32) {
      ^bb0(%arg4: i32, %arg5: i32):
        %2 = arith.addi %arg4, %arg5 : i32
        scf.reduce.return %2 : i32
      }
    } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    memref.store %0, %alloca[] : memref<i32>
    %1 = memref.load %alloca[] : memref<i32>
    memref.store %1, %arg0[%arg2] : memref<2xi32>
    scf.reduce 
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}
