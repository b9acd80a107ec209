// redcheck-case: 2
// expect: 19=rejected 21=invalid-ir
// failing-pass: convert-gpu-to-spirv
// signature: arith.bitcast; diagnostic: spirv.Bitcast op mismatch in result type bitwidth and operand type
// target: interp
// pipeline: builtin.module(convert-gpu-to-spirv)
// entry: reduce
// input: []
// observed: 'spirv.Bitcast' op mismatch in result type bitwidth 32 and operand type bitwidth 16
// cause: a bf16 that the target lacks is widened to f32 while i16 is kept, so a bitcast joins different widths
// where: TypeCastingOpPattern::matchAndRewrite (ArithToSPIRV.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-20064

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-gpu-to-spirv)'

module attributes {gpu.container_module} {
  func.func @reduce() {
    return
  }
  gpu.module @reduce_kernel attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64, Int64Atomics, StorageBuffer8BitAccess, StorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformVote, GroupNonUniformBallot, GroupNonUniformArithmetic, GroupNonUniformShuffle, GroupNonUniformShuffleRelative], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage]>, #spirv.resource_limits<subgroup_size = 8>>} {
    gpu.func @reduce_kernel(%arg0: bf16) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 3, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
      %c0_i32 = arith.constant 0 : i32
      %0 = arith.trunci %c0_i32 : i32 to i16
      %1 = arith.bitcast %0 : i16 to bf16
      gpu.return
    }
  }
}
