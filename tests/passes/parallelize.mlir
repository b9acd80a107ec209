// RUN: redcheck check %s --pipeline redcheck-parallelize --alias-args | grep '4 programs.* 4 pass'
// RUN: mlir-opt %passes %s --split-input-file --verify-diagnostics --pass-pipeline='builtin.module(redcheck-parallelize)' | FileCheck %s

// A conditional sum. It may wrap after reordering, so its overflow flag is dropped.
// CHECK-LABEL: @conditional_sum
// CHECK:       scf.parallel
// CHECK-NOT:   overflow
// CHECK:       scf.reduce
func.func @conditional_sum(%m: memref<?xi8>, %n: index, %init: i8) -> i8 {
  %r = affine.for %i = 0 to %n iter_args(%sum = %init) -> i8 {
    %x = affine.load %m[%i] : memref<?xi8>
    %condition = arith.cmpi slt, %x, %init : i8
    %next = scf.if %condition -> i8 {
      %new_sum = arith.addi %x, %sum overflow<nsw> : i8
      scf.yield %new_sum : i8
    } else {
      scf.yield %sum : i8
    }
    affine.yield %next : i8
  }
  return %r : i8
}

// -----

func.func @scan(%m: memref<8xi32>, %init: i32) {
  // expected-remark @below {{not parallelized: an iter_arg is not a reduction}}
  %r = affine.for %i = 0 to 8 iter_args(%sum = %init) -> i32 {
    %x = affine.load %m[%i] : memref<8xi32>
    %next = arith.addi %sum, %x : i32
    affine.store %next, %m[%i] : memref<8xi32>
    affine.yield %next : i32
  }
  return
}

// -----

func.func @iter_arg_used_twice(%init: i32) -> i32 {
  // expected-remark @below {{not parallelized: an iter_arg is not a reduction}}
  %r = affine.for %i = 0 to 8 iter_args(%sum = %init) -> i32 {
    %next = arith.addi %sum, %sum : i32
    affine.yield %next : i32
  }
  return %r : i32
}

// -----

func.func @may_overlap(%in: memref<8xi32>, %out: memref<8xi32>, %init: i32) -> i32 {
  // expected-remark @below {{not parallelized: memref.store may cause a loop-carried dependence}}
  %r = affine.for %i = 0 to 8 iter_args(%sum = %init) -> i32 {
    %x = affine.load %in[%i] : memref<8xi32>
    affine.store %x, %out[%i] : memref<8xi32>
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}
