// redcheck-case: 2
// expect: 22=driver
// failing-pass: lavapipe
// signature: conversion; division; i64; scf.parallel; store; wrong-result
// flaky: true
// target: vulkan
// pipeline: builtin.module()
// entry: reduce
// input: [dense<[[1], [2]]> : tensor<2x1xi64>, dense<[-1]> : tensor<1xi32>, 2 : i64]
// observed: argument 0[0, 0]: expected 0, got 1
// cause: not traced; the lavapipe of Mesa 22.3 rounds this quotient up, and that of Mesa 26 does not
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11002-case-14596

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<2x1xi64>, %arg1: memref<1xi32>, %arg2: i64) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg3) = (%c0) to (%c2) step (%c1) {
    %0 = affine.load %arg1[0] : memref<1xi32>
    %1 = arith.extsi %0 : i32 to i64
    %2 = arith.ceildivsi %1, %arg2 : i64
    memref.store %2, %arg0[%arg3, %c0] : memref<2x1xi64>
    scf.reduce 
  }
  return
}
