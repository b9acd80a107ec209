// RUN: redcheck check %s --pipeline 'redcheck-apply-schedule{disjoint-args=true}' --target interp,cpu | grep '5 programs, 5 changed.* 5 pass'
// RUN: mlir-opt %passes %s --split-input-file --pass-pipeline='builtin.module(redcheck-apply-schedule{disjoint-args=true})' \
// RUN:   | FileCheck %s --implicit-check-not=redcheck

// The tile sizes do not divide the trip counts, and the nest is imperfect and has a sum reduction.
// CHECK-LABEL: @matmul
// CHECK:       affine.parallel {{.*}} step (4)
// CHECK:         affine.for {{.*}} = 0 to 7 step 2
// CHECK:           affine.for {{.*}} to min
// CHECK:             affine.for {{.*}} = 0 to 5
// CHECK:               affine.for {{.*}} to min {{.*}} iter_args
func.func @matmul(%a: memref<9x7xi32>, %b: memref<7x5xi32>, %c: memref<9x5xi32>) attributes {redcheck.schedule = [
    {block = "i", size = 4, into = ["io", "ii"]},
    {block = "k", size = 2, into = ["ko", "ki"]},
    {permute = ["ko", "ii", "j"]},
    {parallel = "io"}]} {
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to 5 {
      %old = affine.load %c[%i, %j] : memref<9x5xi32>
      %dot = affine.for %k = 0 to 7 iter_args(%sum = %old) -> i32 {
        %x = affine.load %a[%i, %k] : memref<9x7xi32>
        %y = affine.load %b[%k, %j] : memref<7x5xi32>
        %product = arith.muli %x, %y : i32
        %next = arith.addi %sum, %product : i32
        affine.yield %next : i32
      } {redcheck.loop = "k"}
      %scaled = arith.muli %dot, %old : i32
      affine.store %scaled, %c[%i, %j] : memref<9x5xi32>
    } {redcheck.loop = "j"}
  } {redcheck.loop = "i"}
  return
}

// -----

// Each unrolled copy has a separate accumulator, and the init value is added only once.
// CHECK-LABEL: @unroll_and_jam
// CHECK:       affine.if
// CHECK:         affine.for {{.*}} -> (f32, f32, f32)
// CHECK:       else
func.func @unroll_and_jam(%m: memref<?x?xf32>, %n: index, %init: f32) -> f32
    attributes {redcheck.schedule = [{unroll_and_jam = "i", factor = 3}]} {
  %total = affine.for %i = 0 to %n iter_args(%outer = %init) -> f32 {
    %row = affine.for %j = 0 to %n iter_args(%sum = %outer) -> f32 {
      %x = affine.load %m[%i, %j] : memref<?x?xf32>
      %next = arith.addf %sum, %x : f32
      affine.yield %next : f32
    }
    affine.yield %row : f32
  } {redcheck.loop = "i"}
  return %total : f32
}

// -----

// Unrolling preserves the iteration order, so it is legal for any recurrence.
// CHECK-LABEL:   @unroll_recurrence
// CHECK:         step 2
// CHECK-NOT:     affine.if
// CHECK-COUNT-2: arith.subi
func.func @unroll_recurrence(%m: memref<6xi16>, %a: i16, %b: i16) -> (i16, i16)
    attributes {redcheck.schedule = [{unroll = "i", factor = 2}]} {
  %r:2 = affine.for %i = 0 to 6 iter_args(%p = %a, %q = %b) -> (i16, i16) {
    %x = affine.load %m[%i] : memref<6xi16>
    %next = arith.subi %x, %p : i16
    affine.yield %q, %next : i16, i16
  } {redcheck.loop = "i"}
  return %r#0, %r#1 : i16, i16
}

// -----

// Interchanging the loops preserves the order of the recurrence within each row.
// CHECK-LABEL: @permute_row_recurrence
// CHECK:       affine.for {{.*}} = 0 to 4
// CHECK-NEXT:    affine.for {{.*}} = 1 to 8 step 3
func.func @permute_row_recurrence(%m: memref<8x4xi64>, %init: i64) -> i64 attributes {redcheck.schedule = [{permute = ["j", "i"]}]} {
  %total = affine.for %i = 1 to 8 step 3 iter_args(%hash = %init) -> i64 {
    %first = affine.load %m[%i, 0] : memref<8x4xi64>
    %row = affine.for %j = 0 to 4 iter_args(%state = %first) -> i64 {
      %x = affine.load %m[%i, %j] : memref<8x4xi64>
      %mixed = arith.muli %state, %first : i64
      %next = arith.subi %x, %mixed : i64
      affine.store %next, %m[%i, %j] : memref<8x4xi64>
      affine.yield %next : i64
    } {redcheck.loop = "j"}
    %next = arith.subi %row, %hash : i64
    affine.yield %next : i64
  } {redcheck.loop = "i"}
  return %total : i64
}

// -----

// affine.parallel does not support a maximum reduction on signless integers.
// CHECK-LABEL: @parallel_maximum
// CHECK:       scf.parallel
func.func @parallel_maximum(%m: memref<?xi32>, %n: index, %init: i32) -> i32 attributes {redcheck.schedule = [{parallel = "i"}]} {
  %r = affine.for %i = 0 to %n iter_args(%max = %init) -> i32 {
    %x = affine.load %m[%i] : memref<?xi32>
    %next = arith.maxsi %max, %x : i32
    affine.yield %next : i32
  } {redcheck.loop = "i"}
  return %r : i32
}
