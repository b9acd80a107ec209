// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-gpu-to-spirv
// signature: arith.minui; diagnostic: spirv.GL.UMin op operand must be integer or fixed-length vector of
// target: interp
// pipeline: builtin.module(convert-gpu-to-spirv)
// entry: reduce
// input: []
// observed: 'spirv.GL.UMin' op operand #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16, but got 'i1'
// cause: arith.minsi and minui on i1 become spirv.GL.SMin and UMin, which do not take booleans
// where: ElementwiseOpPattern::matchAndRewrite (SPIRVCommon/Pattern.h)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-5241

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-gpu-to-spirv)'

module attributes {gpu.container_module} {
  func.func @reduce() {
    return
  }
  gpu.module @reduce_kernel {
    gpu.func @reduce_kernel(%arg0: i32, %arg1: memref<1xi32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 1, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
      %0 = arith.trunci %arg0 : i32 to i1
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c0_0 = arith.constant 0 : index
      %true = arith.constant true
      %1 = scf.for %arg2 = %c0 to %c0_0 step %c1 iter_args(%arg3 = %true) -> (i1) {
        %2 = arith.minui %arg3, %0 : i1
        scf.yield %2 : i1
      }
      gpu.return
    }
  }
}
