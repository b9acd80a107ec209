// redcheck-case: 2
// expect: 20=miscompile
// failing-pass: arith-int-range-narrowing
// signature: adds arith.addi; adds arith.index_castui; adds arith.muli; gpu.launch; scaled-index; scf-branch; wrong-result
// target: interp
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=8}))
// entry: reduce
// input: [dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64]> : tensor<64xi32>, 1 : i32, 2 : i32]
// observed: argument 0[63]: expected 2, got 1
// cause: a signed cmpi is narrowed when its operands fit the smaller type only as unsigned numbers
// where: NarrowCmpI::matchAndRewrite (IntRangeOptimizations.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-14744

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<64xi32>, %arg1: i32, %arg2: i32) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) threads(%arg6, %arg7, %arg8) in (%arg12 = %c64, %arg13 = %c1, %arg14 = %c1) {
    %0 = arith.muli %arg6, %c2 : index
    %1 = arith.addi %0, %c2 : index
    %2 = arith.cmpi sge, %1, %c0 : index
    %3 = scf.if %2 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield %arg1 : i32
    }
    memref.store %3, %arg0[%arg6] : memref<64xi32>
    gpu.terminator
  }
  return
}
