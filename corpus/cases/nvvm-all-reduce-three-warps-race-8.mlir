// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: convert-gpu-to-nvvm
// signature: data-race; division; gpu.all_reduce; gpu.func; gpu.launch_func; gpu.module; gpu.thread_id
// target: interp
// pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm))
// entry: reduce
// schedule: rotated 2
// input: [dense<[[0, 0, 0, 0, 134217728, 4, 0, 0, 64, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 131072, 0, 0, 0, 4096, 16777216, 4096, 0, 0, 0, 0, 0, 0, 0], [0, 64, 8192, 0, 0, 128, 16777216, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 536870912, 0, 0, 0, 4194304, 262144, 0, 16, 0, 0, 0, 0, 0, 33554432, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 512, 0, 2097152, 0, 0, 0, 0, 0, 2048, 0, 128]]> : tensor<2x63xi32>, dense<[3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]> : tensor<16xi32>]
// observed: argument 1[0]: expected 151130196, got 151130132; a write by st.shared.b32 at line 127 races with a write by st.shared.b32 at line 127
// cause: in the second stage every active lane stores to slot 0, though with three warps lane 1 holds a partial sum
// where: GpuAllReduceRewriter::rewrite (AllReduceLowering.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13002-case-17896

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

module attributes {gpu.container_module} {
  func.func @reduce(%arg0: memref<2x63xi32>, %arg1: memref<16xi32>) {
    %c96 = arith.constant 96 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    gpu.launch_func  @reduce_kernel::@reduce_kernel blocks in (%c2, %c1, %c1) threads in (%c96, %c1, %c1)  args(%arg0 : memref<2x63xi32>, %arg1 : memref<16xi32>)
    return
  }
  gpu.module @reduce_kernel {
    gpu.func @reduce_kernel(%arg0: memref<2x63xi32>, %arg1: memref<16xi32>) kernel attributes {known_block_size = array<i32: 96, 1, 1>, known_grid_size = array<i32: 2, 1, 1>} {
      %c0 = arith.constant 0 : index
      %thread_id_x = gpu.thread_id  x
      %c68 = arith.constant 68 : index
      %c56 = arith.constant 56 : index
      %c98 = arith.constant 98 : index
      %c0_i32 = arith.constant 0 : i32
      cf.br ^bb1(%thread_id_x, %c0_i32 : index, i32)
    ^bb1(%0: index, %1: i32):  // 2 preds: ^bb0, ^bb2
      %2 = arith.cmpi slt, %0, %c98 : index
      cf.cond_br %2, ^bb2, ^bb3
    ^bb2:  // pred: ^bb1
      %3 = arith.remui %0, %c56 : index
      %c0_0 = arith.constant 0 : index
      %4 = memref.load %arg0[%c0_0, %3] : memref<2x63xi32>
      %5 = arith.addi %0, %c68 : index
      cf.br ^bb1(%5, %4 : index, i32)
    ^bb3:  // pred: ^bb1
      %6 = gpu.all_reduce  or %1 uniform {
      } : (i32) -> i32
      %true = arith.constant true
      cf.cond_br %true, ^bb4, ^bb5
    ^bb4:  // pred: ^bb3
      memref.store %6, %arg1[%c0] : memref<16xi32>
      cf.br ^bb5
    ^bb5:  // 2 preds: ^bb3, ^bb4
      gpu.return
    }
  }
}
