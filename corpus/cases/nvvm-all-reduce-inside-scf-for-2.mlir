// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-gpu-to-nvvm
// signature: diagnostic: scf.for op expects region to have or blocks
// target: interp
// pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm))
// entry: reduce
// input: []
// observed: 'scf.for' op expects region #0 to have 0 or 1 blocks
// cause: the all_reduce expansion splits blocks inside an scf region that must have a single block
// where: GpuAllReduceRewriter::createIf (AllReduceLowering.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-282

// RUN: mlir-opt %s --pass-pipeline='builtin.module(gpu.module(convert-gpu-to-nvvm))'

module attributes {gpu.container_module} {
  func.func @reduce() {
    return
  }
  gpu.module @reduce_kernel {
    gpu.func @reduce_kernel(%arg0: memref<5xi32>, %arg1: memref<1xi32>) attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 3, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c0_i32 = arith.constant 0 : i32
      %c0_0 = arith.constant 0 : index
      scf.for %arg2 = %c0 to %c0_0 step %c1 {
        %0 = gpu.all_reduce  add %c0_i32 uniform {
        } : (i32) -> i32
      }
      gpu.return
    }
  }
}
