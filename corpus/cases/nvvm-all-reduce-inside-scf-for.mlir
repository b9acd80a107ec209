// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-gpu-to-nvvm
// signature: diagnostic: scf.for op expects region to have or blocks
// pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm))
// @main gives: 1488
// cause: lowering splits blocks inside a single-block scf region
// note: this may be a breach of the pass's preconditions

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%out: memref<32xi32>) kernel {
      %tid = gpu.thread_id x
      %lb = arith.constant 0 : index
      %ub = arith.constant 3 : index
      %step = arith.constant 1 : index
      %zero = arith.constant 0 : i32
      %x = arith.index_cast %tid : index to i32
      %r = scf.for %i = %lb to %ub step %step iter_args(%s = %zero) -> (i32) {
        %a = gpu.all_reduce add %x uniform {} : (i32) -> i32
        %s1 = arith.addi %s, %a : i32
        scf.yield %s1 : i32
      }
      memref.store %r, %out[%tid] : memref<32xi32>
      gpu.return
    }
  }
  func.func @main() -> (i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %out = memref.alloc() : memref<32xi32>
    gpu.launch_func @kernels::@kernel blocks in (%c1, %c1, %c1) threads in (%c32, %c1, %c1) args(%out : memref<32xi32>)
    %r = memref.load %out[%c0] : memref<32xi32>
    return %r : i32
  }
}
