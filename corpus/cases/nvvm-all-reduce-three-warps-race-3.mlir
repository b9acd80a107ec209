// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: convert-gpu-to-nvvm
// signature: data-race; gpu.all_reduce; gpu.func; gpu.launch_func; gpu.module; memref.generic_atomic_rmw
// target: interp
// pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm))
// entry: reduce
// schedule: rotated 2
// input: [1 : i32, dense<[1]> : tensor<1xi32>]
// observed: argument 1[0]: expected 18433, got 12289; a write by st.shared.b32 at line 104 races with a write by st.shared.b32 at line 104
// cause: in the second stage every active lane stores to slot 0, though with three warps lane 1 holds a partial sum
// where: GpuAllReduceRewriter::rewrite (AllReduceLowering.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1565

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
      %c1 = arith.constant 1 : index
      %c1_0 = arith.constant 1 : index
      %c0_i32 = arith.constant 0 : i32
      %c0_1 = arith.constant 0 : index
      cf.br ^bb1(%c0, %c0_i32 : index, i32)
    ^bb1(%0: index, %1: i32):  // 2 preds: ^bb0, ^bb2
      %2 = arith.cmpi slt, %0, %c1_0 : index
      cf.cond_br %2, ^bb2, ^bb3
    ^bb2:  // pred: ^bb1
      cf.br ^bb1(%c1, %arg0 : index, i32)
    ^bb3:  // pred: ^bb1
      %3 = gpu.all_reduce  add %1 uniform {
      } : (i32) -> i32
      %true = arith.constant true
      cf.cond_br %true, ^bb4, ^bb5
    ^bb4:  // pred: ^bb3
      %4 = memref.generic_atomic_rmw %arg1[%c0_1] : memref<1xi32> {
      ^bb0(%arg2: i32):
        %5 = arith.addi %arg2, %3 : i32
        memref.atomic_yield %5 : i32
      }
      cf.br ^bb5
    ^bb5:  // 2 preds: ^bb3, ^bb4
      gpu.return
    }
  }
}
