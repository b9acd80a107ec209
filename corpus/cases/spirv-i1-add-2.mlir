// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-gpu-to-spirv
// signature: arith.muli; diagnostic: spirv.IMul op operand must be integer or fixed-length vector of
// target: interp
// pipeline: builtin.module(convert-gpu-to-spirv)
// entry: reduce
// input: []
// observed: 'spirv.IMul' op operand #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16 or Cooperative Matrix of 8/16/32/64-bit integer values, but got 'i1'
// cause: arith.addi and muli on i1 become spirv.IAdd and IMul, which do not take booleans
// where: ElementwiseArithOpPattern::matchAndRewrite (ArithToSPIRV.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-12675

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-gpu-to-spirv)'

module attributes {gpu.container_module} {
  func.func @reduce() {
    return
  }
  gpu.module @reduce_kernel {
    gpu.func @reduce_kernel(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: memref<1xi32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 1, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
      %c0_i32 = arith.constant 0 : i32
      %0 = arith.trunci %c0_i32 : i32 to i1
      %c0_i32_0 = arith.constant 0 : i32
      %1 = arith.trunci %c0_i32_0 : i32 to i1
      %2 = arith.muli %0, %1 : i1
      gpu.return
    }
  }
}
