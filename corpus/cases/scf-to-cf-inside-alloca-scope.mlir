// redcheck-case: 2
// expect: 20=invalid-ir
// failing-pass: convert-scf-to-cf
// signature: diagnostic: memref.alloca_scope op expects region to have or blocks
// target: interp
// pipeline: builtin.module(convert-scf-to-openmp{num-threads=2})
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32, 1 : i32]
// observed: 'memref.alloca_scope' op expects region #0 to have 0 or 1 blocks
// cause: a loop is lowered to several blocks inside memref.alloca_scope, whose region may hold only one
// where: ForLowering::matchAndRewrite (SCFToControlFlow.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1152

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%arg3) = (%c0) to (%c1) step (%c1) {
    %alloca = memref.alloca() : memref<i32>
    affine.store %arg1, %alloca[] : memref<i32>
    scf.for %arg4 = %c0 to %c2 step %c1 {
      memref.store %arg2, %arg0[%arg3] : memref<1xi32>
    }
    scf.reduce 
  }
  return
}
