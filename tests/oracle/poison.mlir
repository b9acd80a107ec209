// RUN: redcheck run %s | FileCheck %s

// CHECK-COUNT-7: poison
// CHECK-NEXT:    127
// CHECK-NEXT:    -2
func.func @main() -> (i8, i8, i8, i8, f32, i8, i8, i8, i8) {
  %true = arith.constant true
  %c8 = arith.constant 8 : i8
  %max = arith.constant 127 : i8
  %big = arith.constant 3.0e38 : f32
  %wraps = arith.addi %max, %max overflow<nsw> : i8
  %shifted = arith.shli %max, %c8 : i8
  %inexact = arith.divsi %max, %c8 exact : i8
  %cast = arith.fptosi %big : f32 to i8
  %infinite = arith.mulf %big, %big fastmath<ninf> : f32
  %m = memref.alloc() : memref<i8>
  %uninitialized = memref.load %m[] : memref<i8>
  %poison = ub.poison : i8
  %propagated = arith.andi %poison, %c8 : i8
  %selected = arith.select %true, %max, %poison : i8
  %allowed = arith.addi %max, %max overflow<nuw> : i8
  return %wraps, %shifted, %inexact, %cast, %infinite, %uninitialized, %propagated, %selected, %allowed
      : i8, i8, i8, i8, f32, i8, i8, i8, i8
}
