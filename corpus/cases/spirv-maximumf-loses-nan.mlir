// redcheck-case: 2
// expect: 20=miscompile
// failing-pass: convert-gpu-to-spirv
// signature: arith.select; conversion; f32; gpu.func; gpu.launch_func; gpu.module; gpu.subgroup_reduce; gpu.thread_id; store; wrong-result
// pipeline: builtin.module(map-memref-spirv-storage-class,convert-gpu-to-spirv)
// @main gives: nan
// cause: maximumf becomes GroupNonUniformFMax, which skips NaN
// report: https://github.com/llvm/llvm-project/issues/73459

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Groups, GroupNonUniformArithmetic, GroupNonUniformClustered], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @kernel(%out: memref<32xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
      %tid = gpu.thread_id x
      %x = arith.index_cast %tid : index to i32
      %f = arith.sitofp %x : i32 to f32
      %three = arith.constant 3 : i32
      %nan = arith.constant 0x7FC00000 : f32
      %hole = arith.cmpi eq, %x, %three : i32
      %v = arith.select %hole, %nan, %f : f32
      %r = gpu.subgroup_reduce maximumf %v : (f32) -> f32
      memref.store %r, %out[%tid] : memref<32xf32>
      gpu.return
    }
  }
  func.func @main() -> (f32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %out = memref.alloc() : memref<32xf32>
    gpu.launch_func @kernels::@kernel blocks in (%c1, %c1, %c1) threads in (%c32, %c1, %c1) args(%out : memref<32xf32>)
    %r = memref.load %out[%c0] : memref<32xf32>
    return %r : f32
  }
}
