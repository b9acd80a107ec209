// redcheck-case: 2
// expect: 19=pass 22=invalid-ir
// failing-pass: convert-gpu-to-nvvm
// signature: diagnostic: scf.if op expects region to have or blocks
// target: interp
// pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm))
// entry: reduce
// input: []
// observed: 'scf.if' op expects region #0 to have 0 or 1 blocks
// cause: the compare-and-swap loop for generic_atomic_rmw splits blocks inside a single-block scf region
// where: GenericAtomicRMWOpLowering::matchAndRewrite (MemRefToLLVM.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-2039

// RUN: mlir-opt %s --pass-pipeline='builtin.module(gpu.module(convert-gpu-to-nvvm))'

module attributes {gpu.container_module} {
  func.func @reduce() {
    return
  }
  gpu.module @reduce_kernel {
    gpu.func @reduce_kernel(%arg0: i32, %arg1: memref<1xi32>) workgroup(%arg2 : memref<1xi32, #gpu.address_space<workgroup>>) attributes {known_block_size = array<i32: 32, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %false = arith.constant false
      scf.if %false {
        %0 = memref.generic_atomic_rmw %arg1[%c0] : memref<1xi32> {
        ^bb0(%arg3: i32):
          memref.atomic_yield %arg3 : i32
        }
      }
      gpu.return
    }
  }
}
