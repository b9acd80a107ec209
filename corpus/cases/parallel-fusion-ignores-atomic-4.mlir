// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-fusion
// signature: data-race; memref.atomic_rmw; nonzero-lower-bound; scf.parallel; sibling-loops
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-fusion))
// entry: reduce
// input: [1 : i32, 1 : i32, 1 : i32]
// observed: result 0: expected 7, got 6; a read by affine.load at 9:10 races with a write by memref.atomic_rmw at 5:10
// cause: the dependence check sees only memref.load and memref.store, and misses atomics and affine accesses
// where: haveNoReadsAfterWriteExceptSameIndex (ParallelLoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-30117

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<i32>, %arg1: i32, %arg2: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%arg3) = (%c1) to (%c3) step (%c1) {
    %1 = memref.atomic_rmw addi %arg1, %arg0[] : (i32, memref<i32>) -> i32
    scf.reduce 
  }
  %0 = scf.parallel (%arg3) = (%c1) to (%c3) step (%c1) init (%arg2) -> i32 {
    %1 = affine.load %arg0[] : memref<i32>
    scf.reduce(%1 : i32) {
    ^bb0(%arg4: i32, %arg5: i32):
      %2 = arith.addi %arg4, %arg5 : i32
      scf.reduce.return %2 : i32
    }
  }
  return %0 : i32
}
