// redcheck-case: 2
// expect: 19=invalid-ir 22=miscompile
// failing-pass: remove-dead-values
// signature: deep-loop-nest; loop-nest; scf.for; scf.parallel; wrong-result
// target: interp
// pipeline: builtin.module(remove-dead-values)
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32, 1 : i32, 1 : i32]
// observed: result 0: expected 11, got poison
// cause: liveness does not revisit scf.reduce when the loop's result becomes live later, so its operand is erased
// where: LivenessAnalysis::visitBranchOperand (LivenessAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13002-case-6724

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg4 = %c0 to %c2 step %c1 iter_args(%arg5 = %arg3) -> (i32) {
    %1 = scf.parallel (%arg6) = (%c0) to (%c2) step (%c1) init (%arg1) -> i32 {
      %3 = scf.for %arg7 = %c0 to %c2 step %c1 iter_args(%arg8 = %arg2) -> (i32) {
        %4 = memref.load %arg0[%arg7] : memref<2xi32>
        scf.yield %4 : i32
      }
      scf.reduce(%3 : i32) {
      ^bb0(%arg7: i32, %arg8: i32):
        %4 = arith.addi %arg7, %arg8 : i32
        scf.reduce.return %4 : i32
      }
    }
    %2 = arith.addi %arg5, %1 : i32
    scf.yield %2 : i32
  }
  return %0 : i32
}
