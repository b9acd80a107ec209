// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: convert-gpu-to-nvvm
// signature: data-race; gpu.all_reduce; gpu.func; gpu.launch_func; gpu.module; memref.atomic_rmw
// target: interp
// pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm))
// entry: reduce
// schedule: rotated 2
// input: [1 : i32, dense<[1]> : tensor<1xi32>]
// observed: argument 1[0]: expected 18433, got 12289; a write by st.shared.b32 at line 104 races with a write by st.shared.b32 at line 104
// cause: in the second stage every active lane stores to slot 0, though with three warps lane 1 holds a partial sum
// where: GpuAllReduceRewriter::rewrite (AllReduceLowering.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-10953

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

module attributes {gpu.container_module} {
  func.func @reduce(%arg0: i32, %arg1: memref<1xi32>) {
    %c2 = arith.constant 2 : index
    %c96 = arith.constant 96 : index
    %c1 = arith.constant 1 : index
    gpu.launch_func  @reduce_kernel::@reduce_kernel blocks in (%c2, %c1, %c1) threads in (%c96, %c1, %c1)  args(%arg0 : i32, %arg1 : memref<1xi32>)
    return
  }
  gpu.module @reduce_kernel {
    gpu.func @reduce_kernel(%arg0: i32, %arg1: memref<1xi32>) kernel attributes {known_block_size = array<i32: 96, 1, 1>, known_grid_size = array<i32: 2, 1, 1>} {
      %c0 = arith.constant 0 : index
      %0 = gpu.all_reduce  add %arg0 uniform {
      } : (i32) -> i32
      %1 = memref.atomic_rmw addi %0, %arg1[%c0] : (i32, memref<1xi32>) -> i32
      gpu.return
    }
  }
}
