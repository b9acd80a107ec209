// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: convert-gpu-to-nvvm
// signature: data-race; gpu.all_reduce; gpu.func; gpu.launch_func; gpu.module; gpu.thread_id; memref.atomic_rmw
// target: interp
// pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm))
// entry: reduce
// schedule: rotated 2
// input: [dense<[0, 128, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16777216, 0, 8192, 0, 0, 0, 512, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1048576, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1024, 0, 0, 0, 4194304, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 67108864, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8388608, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 0, 0, 0, 0, 0, 0, 16384, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2097152, 0, 0, 0, 0, 0, 536870912, 0, 0, 0, 0, 0, 512, 0, 0, 0, 0, 0, 8192, 0, 0, 0, 0, 0, 64, 2097152, 0, 0, 0, 0, 0, 0, 0, 16777216, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 262144, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2097152, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4194304]> : tensor<256xi32>, dense<[3]> : tensor<1xi32>]
// observed: argument 1[0]: expected 89138691, got 89137667; a write by st.shared.b32 at line 126 races with a write by st.shared.b32 at line 126
// cause: in the second stage every active lane stores to slot 0, though with three warps lane 1 holds a partial sum
// where: GpuAllReduceRewriter::rewrite (AllReduceLowering.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-8320

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

module attributes {gpu.container_module} {
  func.func @reduce(%arg0: memref<256xi32>, %arg1: memref<1xi32>) {
    %c3 = arith.constant 3 : index
    %c96 = arith.constant 96 : index
    %c1 = arith.constant 1 : index
    gpu.launch_func  @reduce_kernel::@reduce_kernel blocks in (%c3, %c1, %c1) threads in (%c96, %c1, %c1)  args(%arg0 : memref<256xi32>, %arg1 : memref<1xi32>)
    return
  }
  gpu.module @reduce_kernel {
    gpu.func @reduce_kernel(%arg0: memref<256xi32>, %arg1: memref<1xi32>) kernel attributes {known_block_size = array<i32: 96, 1, 1>, known_grid_size = array<i32: 3, 1, 1>} {
      %thread_id_x = gpu.thread_id  x
      %c76 = arith.constant 76 : index
      %c95 = arith.constant 95 : index
      %c0_i32 = arith.constant 0 : i32
      %c0 = arith.constant 0 : index
      cf.br ^bb1(%thread_id_x, %c0_i32 : index, i32)
    ^bb1(%0: index, %1: i32):  // 2 preds: ^bb0, ^bb2
      %2 = arith.cmpi slt, %0, %c95 : index
      cf.cond_br %2, ^bb2, ^bb3
    ^bb2:  // pred: ^bb1
      %3 = memref.load %arg0[%0] : memref<256xi32>
      %4 = arith.addi %0, %c76 : index
      cf.br ^bb1(%4, %3 : index, i32)
    ^bb3:  // pred: ^bb1
      %5 = gpu.all_reduce  or %1 uniform {
      } : (i32) -> i32
      %true = arith.constant true
      cf.cond_br %true, ^bb4, ^bb5
    ^bb4:  // pred: ^bb3
      %6 = memref.atomic_rmw ori %5, %arg1[%c0] : (i32, memref<1xi32>) -> i32
      cf.br ^bb5
    ^bb5:  // 2 preds: ^bb3, ^bb4
      gpu.return
    }
  }
}
