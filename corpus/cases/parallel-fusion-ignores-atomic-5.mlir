// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-fusion
// signature: data-race; memref.atomic_rmw; multi-dimensional-loop; scf.parallel; sibling-loops
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-fusion))
// entry: reduce
// input: [dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>, dense<[1]> : tensor<1xi32>, 2 : i32]
// observed: argument 0[0, 1]: expected 1, got 3; a write by memref.atomic_rmw at 11:10 races with a read by affine.load at 6:10
// cause: the dependence check sees only memref.load and memref.store, and misses atomics and affine accesses
// where: haveNoReadsAfterWriteExceptSameIndex (ParallelLoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11001-case-10881

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2x2xi32>, %arg1: memref<1xi32>, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg3, %arg4) = (%c0, %c0) to (%c2, %c2) step (%c1, %c1) {
    %0 = affine.load %arg1[0] : memref<1xi32>
    memref.store %0, %arg0[%arg3, %arg4] : memref<2x2xi32>
    scf.reduce 
  }
  scf.parallel (%arg3, %arg4) = (%c0, %c0) to (%c2, %c2) step (%c1, %c1) {
    %0 = memref.atomic_rmw ori %arg2, %arg1[%c0] : (i32, memref<1xi32>) -> i32
    scf.reduce 
  }
  return
}
