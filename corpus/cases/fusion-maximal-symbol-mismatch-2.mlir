// redcheck-case: 2
// expect: 22=crash
// failing-pass: affine-loop-fusion
// signature: affine.for; crash; loop-nest; multiple-iter-args; scaled-index; sibling-loops; variable-bound
// crash-signature: mlir::presburger::SimplexBase::addRow < mlir::presburger::Simplex::addInequality
// flaky: true
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[971, -444, -877, -286, -404, -455, 436, -645]> : tensor<8xi32>, -682 : i32, 66 : i32, 4 : index, 2 : index]
// observed: the compiler died: Segmentation fault
// cause: the source and slice sets are subtracted although they have different numbers of symbols
// where: ComputationSliceState::isMaximal (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-8654

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'

func.func @reduce(%m0: memref<8xi32>, %x0: i32, %x1: i32, %n0: index, %n1: index) -> (i32, i32) {
  %2:2 = affine.for %i = 0 to affine_map<()[s0] -> (s0)>()[%n0] step 1 iter_args(%0 = %x0, %1 = %x1) -> (i32, i32) {
    %4 = affine.for %j = 0 to affine_map<()[s0] -> (s0)>()[%n1] step 1 iter_args(%3 = %0) -> (i32) {
      %5 = affine.load %m0[%i * 2 + %j] : memref<8xi32>
      %6 = arith.addi %3, %5 : i32
      affine.yield %6 : i32
    }
    %8 = affine.for %j = 0 to 1 step 1 iter_args(%7 = %1) -> (i32) {
      %9 = affine.load %m0[0] : memref<8xi32>
      %10 = arith.addi %7, %9 : i32
      affine.yield %10 : i32
    }
    affine.yield %4, %8 : i32, i32
  }
  return %2#0, %2#1 : i32, i32
}
