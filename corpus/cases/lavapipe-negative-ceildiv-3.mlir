// redcheck-case: 2
// expect: 22=driver
// failing-pass: lavapipe
// signature: conversion; division; i64; scf.for; wrong-result
// flaky: true
// target: vulkan
// pipeline: builtin.module()
// entry: reduce
// input: [dense<[-1]> : tensor<1xi32>, 1 : i64, 2 : i64]
// observed: result 0: expected 1, got 3
// cause: not traced; the lavapipe of Mesa 22.3 rounds this quotient up, and that of Mesa 26 does not
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13002-case-22268

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: i64, %arg2: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg1) -> (i64) {
    %1 = affine.load %arg0[0] : memref<1xi32>
    %2 = arith.extsi %1 : i32 to i64
    %3 = arith.ceildivsi %2, %arg2 : i64
    %4 = arith.addi %arg4, %3 : i64
    scf.yield %4 : i64
  }
  return %0 : i64
}
