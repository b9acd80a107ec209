// redcheck-case: 2
// expect: 20=invalid-ir
// failing-pass: convert-gpu-to-spirv
// signature: diagnostic: spirv-val OpLoad Pointer is not a logical pointer.
// target: vulkan
// pipeline: builtin.module(convert-gpu-to-spirv)
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, dense<[1]> : tensor<1xi32>, 1 : i32]
// observed: spirv-val: OpLoad Pointer <id> '26[%26]' is not a logical pointer.
// cause: vector.load bitcasts an element pointer to a vector pointer, which logical addressing does not allow
// where: VectorLoadOpConverter::matchAndRewrite (VectorToSPIRV.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-6515

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

module attributes {gpu.container_module} {
  func.func @reduce(%arg0: memref<2xi32>, %arg1: memref<1xi32>, %arg2: i32) {
    %c1 = arith.constant 1 : index
    gpu.launch_func  @reduce_kernel::@reduce_kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%arg0 : memref<2xi32>, %arg2 : i32, %arg1 : memref<1xi32>)
    return
  }
  gpu.module @reduce_kernel attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64, Int64Atomics, StorageBuffer8BitAccess, StorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformVote, GroupNonUniformBallot, GroupNonUniformArithmetic, GroupNonUniformShuffle, GroupNonUniformShuffleRelative], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage]>, #spirv.resource_limits<subgroup_size = 8>>} {
    gpu.func @reduce_kernel(%arg0: memref<2xi32>, %arg1: i32, %arg2: memref<1xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>, known_grid_size = array<i32: 1, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = vector.load %arg0[%c0] : memref<2xi32>, vector<2xi32>
      gpu.return
    }
  }
}
