// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: affine-loop-coalescing
// signature: diagnostic: arith.addi op requires the same type for all operands and
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: []
// observed: 'arith.addi' op requires the same type for all operands and results
// cause: scf.for loops whose induction variables have different types are merged with no cast or type check
// where: coalesceLoops (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-4704

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

func.func @reduce() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  %c0_3 = arith.constant 0 : index
  %c-2147483648_i32 = arith.constant -2147483648 : i32
  %c-2147483644_i32 = arith.constant -2147483644 : i32
  %c1_i32 = arith.constant 1 : i32
  scf.for %arg0 = %c0 to %c1 step %c1_0 {
    scf.for %arg1 = %c-2147483648_i32 to %c-2147483644_i32 step %c1_i32  : i32 {
    }
  }
  return
}
