// redcheck-case: 2
// expect: 19=crash 21=invalid-ir 22=crash
// failing-pass: remove-dead-values
// signature: crash; loop-nest; scf.for; scf.parallel
// crash-signature: mlir::detail::OperandStorage::OperandStorage < mlir::Operation::create
// target: interp
// pipeline: builtin.module(remove-dead-values)
// entry: reduce
// input: [-746 : i32, 444 : i32]
// observed: the compiler died: Segmentation fault
// cause: liveness does not revisit scf.reduce when the loop's result becomes live later, so its operand is erased
// where: LivenessAnalysis::visitBranchOperand (LivenessAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-30282

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0_0 = arith.constant 0 : index
  %c1_1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = scf.parallel (%arg4) = (%c0_0) to (%c1_1) step (%c1_1) init (%arg0) -> i32 {
      %c0_i32 = arith.constant 0 : i32
      scf.reduce(%c0_i32 : i32) {
      ^bb0(%arg5: i32, %arg6: i32):
        %3 = arith.addi %arg5, %arg6 : i32
        scf.reduce.return %3 : i32
      }
    }
    %2 = arith.addi %arg3, %1 : i32
    scf.yield %2 : i32
  }
  return %0 : i32
}
