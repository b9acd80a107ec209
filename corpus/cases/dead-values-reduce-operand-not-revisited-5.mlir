// redcheck-case: 2
// expect: 19=pass 21=invalid-ir 22=crash
// failing-pass: remove-dead-values
// signature: crash; loop-nest; scf-branch; scf.for; scf.parallel
// crash-signature: mlir::PatternApplicator::matchAndRewrite < mlir::applyOpPatternsGreedily
// target: interp
// pipeline: builtin.module(remove-dead-values)
// entry: reduce
// input: [dense<[971]> : tensor<1xi32>, -877 : i32, -286 : i32, -404 : i32]
// observed: the compiler died: Segmentation fault
// cause: liveness does not revisit scf.reduce when the loop's result becomes live later, so its operand is erased
// where: LivenessAnalysis::visitBranchOperand (LivenessAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13002-case-27746

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0_0 = arith.constant 0 : index
  %c1_1 = arith.constant 1 : index
  %c1_2 = arith.constant 1 : index
  %c0_3 = arith.constant 0 : index
  %c1_4 = arith.constant 1 : index
  %c2_5 = arith.constant 2 : index
  %0 = scf.for %arg4 = %c0 to %c2 step %c1 iter_args(%arg5 = %arg3) -> (i32) {
    %1 = scf.parallel (%arg6) = (%c0_3) to (%c2_5) step (%c1_4) init (%arg1) -> i32 {
      %false = arith.constant false
      %3 = scf.if %false -> (i32) {
        %4 = memref.load %arg0[%arg6] : memref<1xi32>
        scf.yield %arg2 : i32
      } else {
        scf.yield %arg2 : i32
      }
      scf.reduce(%3 : i32) {
      ^bb0(%arg7: i32, %arg8: i32):
        scf.reduce.return %arg7 : i32
      }
    }
    %2 = arith.addi %arg5, %1 : i32
    scf.yield %2 : i32
  }
  return %0 : i32
}
