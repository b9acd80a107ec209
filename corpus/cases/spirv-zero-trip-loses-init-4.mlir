// redcheck-case: 2
// expect: 20=miscompile
// failing-pass: convert-gpu-to-spirv
// signature: allocation; constant-init; gpu.func; gpu.launch_func; gpu.module; memref.atomic_rmw; scf.for; wrong-result
// target: interp
// pipeline: builtin.module(convert-gpu-to-spirv)
// entry: reduce
// input: [1 : i32, dense<[1]> : tensor<1xi32>]
// observed: argument 1[0]: expected 1, got poison
// cause: an scf.for result variable is stored only in the loop body, so a loop that never runs leaves it undefined
// where: ForOpConversion::matchAndRewrite (SCFToSPIRV.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-78

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

module attributes {gpu.container_module} {
  func.func @reduce(%arg0: i32, %arg1: memref<1xi32>) {
    %c64 = arith.constant 64 : index
    %c1 = arith.constant 1 : index
    gpu.launch_func  @reduce_kernel::@reduce_kernel blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1)  args(%arg0 : i32, %arg1 : memref<1xi32>)
    return
  }
  gpu.module @reduce_kernel attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64, Int64Atomics, StorageBuffer8BitAccess, StorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformVote, GroupNonUniformBallot, GroupNonUniformArithmetic, GroupNonUniformShuffle, GroupNonUniformShuffleRelative], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage]>, #spirv.resource_limits<subgroup_size = 8>>} {
    gpu.func @reduce_kernel(%arg0: i32, %arg1: memref<1xi32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 1, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
      %alloc = memref.alloc() : memref<8xi32, 3>
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c0_0 = arith.constant 0 : index
      %c0_i32 = arith.constant 0 : i32
      %c0_1 = arith.constant 0 : index
      %0 = scf.for %arg2 = %c0 to %c0_0 step %c1 iter_args(%arg3 = %c0_i32) -> (i32) {
        scf.yield %arg0 : i32
      }
      %c0_2 = arith.constant 0 : index
      memref.store %0, %alloc[%c0_2] : memref<8xi32, 3>
      %c0_3 = arith.constant 0 : index
      %1 = memref.load %alloc[%c0_3] : memref<8xi32, 3>
      %2 = memref.atomic_rmw addi %1, %arg1[%c0_1] : (i32, memref<1xi32>) -> i32
      gpu.return
    }
  }
}
