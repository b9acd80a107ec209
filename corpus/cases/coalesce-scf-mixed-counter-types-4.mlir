// redcheck-case: 2
// expect: 19=pass 20=invalid-ir
// failing-pass: affine-loop-coalescing
// signature: diagnostic: arith.index_castui op operand type and result type are cast incompatible
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: []
// observed: 'arith.index_castui' op operand type 'index' and result type 'index' are cast incompatible
// cause: scf.for loops whose induction variables have different types are merged with no cast or type check
// where: coalesceLoops (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-5329

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

func.func @reduce() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c1_i32_1 = arith.constant 1 : i32
  scf.for %arg0 = %c0 to %c1 step %c1_0 {
    scf.for %arg1 = %c0_i32 to %c1_i32 step %c1_i32_1  : i32 {
      %0 = arith.index_castui %arg1 : i32 to index
    }
  }
  return
}
