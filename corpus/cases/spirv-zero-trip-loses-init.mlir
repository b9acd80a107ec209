// redcheck-case: 2
// expect: 20=miscompile
// failing-pass: convert-gpu-to-spirv
// signature: constant-init; gpu.func; gpu.launch_func; gpu.module; scf.for; wrong-result
// pipeline: builtin.module(map-memref-spirv-storage-class,convert-gpu-to-spirv)
// @main gives: 17
// cause: result variable is written only in the loop body
// report: https://github.com/llvm/llvm-project/issues/211981

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Groups, GroupNonUniformArithmetic, GroupNonUniformClustered], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @kernel(%out: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %tid = gpu.thread_id x
      %lb = arith.constant 0 : index
      %step = arith.constant 1 : index
      %init = arith.constant 17 : i32
      %r = scf.for %i = %lb to %tid step %step iter_args(%s = %init) -> (i32) {
        %x = arith.index_cast %i : index to i32
        %s1 = arith.addi %s, %x : i32
        scf.yield %s1 : i32
      }
      memref.store %r, %out[%tid] : memref<1xi32>
      gpu.return
    }
  }
  func.func @main() -> (i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %out = memref.alloc() : memref<1xi32>
    gpu.launch_func @kernels::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%out : memref<1xi32>)
    %r = memref.load %out[%c0] : memref<1xi32>
    return %r : i32
  }
}
