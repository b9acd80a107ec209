// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-fusion
// signature: data-race; nonzero-lower-bound; scf.parallel; sibling-loops
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-fusion))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 1 : i32, 1 : i32]
// observed: result 0: expected 3, got 4; a read by affine.load at 11:10 races with a write by memref.store at 7:5
// cause: the dependence check sees only memref.load and memref.store, and misses atomics and affine accesses
// where: haveNoReadsAfterWriteExceptSameIndex (ParallelLoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-15330

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32, %arg2: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  %c1_0 = arith.constant 1 : index
  scf.parallel (%arg3) = (%c-1) to (%c1) step (%c1_0) {
    %1 = arith.addi %arg3, %c1_0 : index
    memref.store %arg1, %arg0[%1] : memref<2xi32>
    scf.reduce 
  }
  %0 = scf.parallel (%arg3) = (%c-1) to (%c1) step (%c1_0) init (%arg2) -> i32 {
    %1 = affine.load %arg0[1] : memref<2xi32>
    scf.reduce(%1 : i32) {
    ^bb0(%arg4: i32, %arg5: i32):
      %2 = arith.addi %arg4, %arg5 : i32
      scf.reduce.return %2 : i32
    }
  }
  return %0 : i32
}
