// redcheck-case: 2
// expect: 20=invalid-ir
// failing-pass: convert-scf-to-cf
// signature: diagnostic: memref.alloca_scope op expects region to have or blocks; option no-min-max-bounds
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2 no-min-max-bounds=true}),convert-scf-to-openmp)
// entry: reduce
// input: [-746 : i32]
// observed: 'memref.alloca_scope' op expects region #0 to have 0 or 1 blocks
// cause: a loop is lowered to several blocks inside memref.alloca_scope, whose region may hold only one
// where: ForLowering::matchAndRewrite (SCFToControlFlow.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-17969

// No command with only upstream tools was found that shows this failure.
// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  scf.parallel (%arg1) = (%c0) to (%c1) step (%c1_0) {
    %alloca = memref.alloca() : memref<i32>
    affine.store %arg0, %alloca[] : memref<i32>
    scf.reduce 
  }
  return
}
