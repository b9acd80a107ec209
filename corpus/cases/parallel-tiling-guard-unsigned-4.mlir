// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-tiling
// signature: adds arith.andi; adds arith.cmpi; non-unit-step; nonzero-lower-bound; option no-min-max-bounds; scf.parallel; single-iteration; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2 no-min-max-bounds=true}))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32]
// observed: undefined behaviour: memref.store at 8:5: subscript 3 is out of bounds for size 1
// cause: the in-bounds guard compares as unsigned, so iterations with a negative index are skipped
// where: tileParallelLoop (ParallelLoopTiling.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-6938

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  %c-4 = arith.constant -4 : index
  %c-1 = arith.constant -1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%arg2) = (%c-4) to (%c-1) step (%c3) {
    %0 = arith.addi %arg2, %c4 : index
    memref.store %arg1, %arg0[%0] : memref<1xi32>
    scf.reduce 
  }
  return
}
