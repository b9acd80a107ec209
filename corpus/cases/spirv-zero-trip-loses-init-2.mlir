// redcheck-case: 2
// expect: 20=miscompile
// failing-pass: convert-gpu-to-spirv
// signature: gpu.func; gpu.launch_func; gpu.module; scf.for; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(convert-gpu-to-spirv)
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32, 1 : i32]
// observed: argument 0[0]: expected 1, got poison
// cause: an scf.for result variable is stored only in the loop body, so a loop that never runs leaves it undefined
// where: ForOpConversion::matchAndRewrite (SCFToSPIRV.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-31

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

module attributes {gpu.container_module} {
  func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    gpu.launch_func  @reduce_kernel::@reduce_kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%arg2 : i32, %c0 : index, %arg1 : i32, %arg0 : memref<1xi32>)
    return
  }
  gpu.module @reduce_kernel attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64, Int64Atomics, StorageBuffer8BitAccess, StorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformVote, GroupNonUniformBallot, GroupNonUniformArithmetic, GroupNonUniformShuffle, GroupNonUniformShuffleRelative], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage]>, #spirv.resource_limits<subgroup_size = 8>>} {
    gpu.func @reduce_kernel(%arg0: i32, %arg1: index, %arg2: i32, %arg3: memref<1xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>, known_grid_size = array<i32: 1, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %0 = scf.for %arg4 = %c0 to %arg1 step %c1 iter_args(%arg5 = %arg2) -> (i32) {
        scf.yield %arg0 : i32
      }
      memref.store %0, %arg3[%c0] : memref<1xi32>
      gpu.return
    }
  }
}
