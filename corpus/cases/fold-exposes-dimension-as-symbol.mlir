// redcheck-case: 2
// expect: 21=invalid-ir
// failing-pass: convert-vector-to-scf
// signature: diagnostic: dimensional operand cannot be used as a symbol
// target: interp
// pipeline: builtin.module(convert-vector-to-scf)
// entry: reduce
// input: [dense<[[1, 2]]> : tensor<1x2xi32>, 1 : i32]
// observed: dimensional operand cannot be used as a symbol
// cause: folding iv + 0 to iv exposes a symbol operand of affine.apply that was never a valid symbol
// where: AffineApplyOp::verify (AffineOps.cpp)
// note: this may be a breach of the pass's preconditions
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-16085

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-scf)'

func.func @reduce(%arg0: memref<1x2xi32>, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = arith.addi %arg2, %c0 : index
    %2 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%1]
    %3 = memref.load %arg0[%c0_0, %2] : memref<1x2xi32>
    affine.yield %3 : i32
  }
  return %0 : i32
}
