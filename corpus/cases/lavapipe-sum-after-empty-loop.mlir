// redcheck-case: 2
// expect: 22=driver
// failing-pass: lavapipe
// signature: gpu.all_reduce; gpu.launch; integer-induction-variable; scf.for; variable-bound; wrong-result
// flaky: true
// target: vulkan
// pipeline: builtin.module()
// entry: reduce
// input: [dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65]> : tensor<65xi32>, 1 : i32, 1 : i32, 2147483583 : i32]
// observed: argument 0[64]: expected 65, got 2
// cause: not traced; the lavapipe of Mesa 22.3 gets this sum wrong, and that of Mesa 26 does not
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13119-case-2475

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<65xi32>, %arg1: i32, %arg2: i32, %arg3: i32) {
  %c1 = arith.constant 1 : index
  %c65 = arith.constant 65 : index
  %c1_i32 = arith.constant 1 : i32
  gpu.launch blocks(%arg4, %arg5, %arg6) in (%arg10 = %c1, %arg11 = %c1, %arg12 = %c1) threads(%arg7, %arg8, %arg9) in (%arg13 = %c65, %arg14 = %c1, %arg15 = %c1) {
    %0 = arith.index_cast %arg7 : index to i32
    %1 = arith.addi %0, %arg3 : i32
    %2 = scf.for %arg16 = %1 to %arg3 step %c1_i32 iter_args(%arg17 = %arg1) -> (i32)  : i32 {
      scf.yield %arg2 : i32
    }
    %3 = gpu.all_reduce  add %2 uniform {
    } : (i32) -> i32
    memref.store %3, %arg0[%arg7] : memref<65xi32>
    gpu.terminator
  }
  return
}
