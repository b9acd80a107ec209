// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: canonicalize
// signature: gpu.launch; integer-induction-variable; non-unit-step; scf.for; unsigned-loop; wrong-result
// target: interp
// pipeline: builtin.module(func.func(canonicalize))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32, 2 : i32]
// observed: argument 0[0]: expected 2, got 1
// cause: an unsigned loop's step with its top bit set is read as negative, so the trip count comes out as zero
// where: constantTripCount (StaticValueUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13001-case-9148

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) {
  %c1 = arith.constant 1 : index
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c-1_i8 = arith.constant -1 : i8
  gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) threads(%arg6, %arg7, %arg8) in (%arg12 = %c1, %arg13 = %c1, %arg14 = %c1) {
    %0 = scf.for unsigned %arg15 = %c0_i8 to %c1_i8 step %c-1_i8 iter_args(%arg16 = %arg1) -> (i32)  : i8 {
      scf.yield %arg2 : i32
    }
    memref.store %0, %arg0[%arg6] : memref<1xi32>
    gpu.terminator
  }
  return
}
