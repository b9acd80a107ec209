// redcheck-case: 2
// expect: 22=driver
// failing-pass: lavapipe
// signature: gpu.launch; scf-branch; wrong-result
// flaky: true
// target: vulkan
// pipeline: builtin.module()
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32, 0 : i32, 2 : i32]
// observed: argument 0[0]: expected 1, got 2
// cause: not traced; the lavapipe of Mesa 22.3 takes a sign-extended integer to be above 0, and that of Mesa 26 does not
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11001-case-2837

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32, %arg3: i32) {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  gpu.launch blocks(%arg4, %arg5, %arg6) in (%arg10 = %c1, %arg11 = %c1, %arg12 = %c1) threads(%arg7, %arg8, %arg9) in (%arg13 = %c1_0, %arg14 = %c1, %arg15 = %c1) {
    %0 = arith.index_cast %arg2 : i32 to index
    %c0 = arith.constant 0 : index
    %1 = arith.cmpi sgt, %0, %c0 : index
    %2 = scf.if %1 -> (i32) {
      scf.yield %arg3 : i32
    } else {
      scf.yield %arg1 : i32
    }
    memref.store %2, %arg0[%arg7] : memref<1xi32>
    gpu.terminator
  }
  return
}
