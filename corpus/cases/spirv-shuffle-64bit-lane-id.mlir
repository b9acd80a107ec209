// redcheck-case: 2
// expect: 19=rejected 21=invalid-ir
// failing-pass: convert-gpu-to-spirv
// signature: diagnostic: spirv.IAdd op failed to verify that all of have same; option use-64bit-index
// target: interp
// pipeline: builtin.module(convert-gpu-to-spirv{use-64bit-index=true})
// entry: reduce
// input: []
// observed: 'spirv.IAdd' op failed to verify that all of {operand1, operand2, result} have same type
// cause: up and down shuffles combine an index lane id with an i32 offset without a cast, so 64-bit indices fail
// where: GPUShuffleConversion::matchAndRewrite (GPUToSPIRV.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-3160

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-gpu-to-spirv{use-64bit-index=true})'

module attributes {gpu.container_module} {
  func.func @reduce() {
    return
  }
  gpu.module @reduce_kernel attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64, Int64Atomics, StorageBuffer8BitAccess, StorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformVote, GroupNonUniformBallot, GroupNonUniformArithmetic, GroupNonUniformShuffle, GroupNonUniformShuffleRelative], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage]>, #spirv.resource_limits<subgroup_size = 8>>} {
    gpu.func @reduce_kernel(%arg0: i32, %arg1: memref<32xi32>) kernel attributes {known_block_size = array<i32: 32, 1, 1>, known_grid_size = array<i32: 1, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
      %c1_i32 = arith.constant 1 : i32
      %c8_i32 = arith.constant 8 : i32
      %shuffleResult, %valid = gpu.shuffle  down %arg0, %c1_i32, %c8_i32 : i32
      gpu.return
    }
  }
}
