// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: convert-gpu-to-nvvm
// signature: data-race; gpu.all_reduce; gpu.func; gpu.launch_func; gpu.module
// pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm))
// @main gives: 96
// cause: in stage two every lane stores to slot 0, but with 3 warps lane 1 holds a partial sum

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%out: memref<96xi32>) kernel {
      %tid = gpu.thread_id x
      %one = arith.constant 1 : i32
      %r = gpu.all_reduce add %one uniform {} : (i32) -> i32
      memref.store %r, %out[%tid] : memref<96xi32>
      gpu.return
    }
  }
  func.func @main() -> (i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c96 = arith.constant 96 : index
    %out = memref.alloc() : memref<96xi32>
    gpu.launch_func @kernels::@kernel blocks in (%c1, %c1, %c1) threads in (%c96, %c1, %c1) args(%out : memref<96xi32>)
    %r = memref.load %out[%c0] : memref<96xi32>
    return %r : i32
  }
}
