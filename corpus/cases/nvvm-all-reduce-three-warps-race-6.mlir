// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: convert-gpu-to-nvvm
// signature: data-race; gpu.all_reduce; gpu.func; gpu.launch_func; gpu.module; gpu.thread_id
// target: interp
// pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm))
// entry: reduce
// schedule: rotated 2
// input: [dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]> : tensor<16xi32>]
// observed: argument 0[0]: expected 127, got 63; a write by st.shared.b32 at line 106 races with a write by st.shared.b32 at line 106
// cause: in the second stage every active lane stores to slot 0, though with three warps lane 1 holds a partial sum
// where: GpuAllReduceRewriter::rewrite (AllReduceLowering.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-14451

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

module attributes {gpu.container_module} {
  func.func @reduce(%arg0: memref<16xi32>) {
    %c96 = arith.constant 96 : index
    %c1 = arith.constant 1 : index
    gpu.launch_func  @reduce_kernel::@reduce_kernel blocks in (%c1, %c1, %c1) threads in (%c96, %c1, %c1)  args(%arg0 : memref<16xi32>)
    return
  }
  gpu.module @reduce_kernel {
    gpu.func @reduce_kernel(%arg0: memref<16xi32>) kernel attributes {known_block_size = array<i32: 96, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %thread_id_x = gpu.thread_id  x
      %c65 = arith.constant 65 : index
      %c0_i32 = arith.constant 0 : i32
      %c0 = arith.constant 0 : index
      cf.br ^bb1(%thread_id_x, %c0_i32 : index, i32)
    ^bb1(%0: index, %1: i32):  // 2 preds: ^bb0, ^bb2
      %2 = arith.cmpi slt, %0, %c65 : index
      cf.cond_br %2, ^bb2, ^bb3
    ^bb2:  // pred: ^bb1
      %3 = arith.index_cast %0 : index to i32
      cf.br ^bb1(%c65, %3 : index, i32)
    ^bb3:  // pred: ^bb1
      %4 = gpu.all_reduce  or %1 uniform {
      } : (i32) -> i32
      %true = arith.constant true
      cf.cond_br %true, ^bb4, ^bb5
    ^bb4:  // pred: ^bb3
      memref.store %4, %arg0[%c0] : memref<16xi32>
      cf.br ^bb5
    ^bb5:  // 2 preds: ^bb3, ^bb4
      gpu.return
    }
  }
}
