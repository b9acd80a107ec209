// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: redcheck shrink %s %faults --pipeline 'cse,plant{faults=leak,unit-step},canonicalize' > small.mlir
// RUN: sed 's/R[U]N/run/; s/C[H]ECK/check/' small.mlir | FileCheck %s
// RUN: %expect_exit 1 redcheck check small.mlir %faults
// RUN: %expect_exit 2 redcheck shrink %s --pipeline cse | grep 'does not fail: its verdict is pass'

// The commands embedded in the reproducer fail with the fault, and pass without it.
// RUN: sed -n 's,^// R[U]N: ,,p' small.mlir | sed 's,[%]s,small.mlir,g; s,[%]\(mlir_[a-z_]*\),%llvm_libraries/lib\1.so,g' > commands
// RUN: %expect_exit 1 sh commands | grep 'expected string not found'
// RUN: sed 's/faults=unit-step//' commands | sh

// With --out, the miscompiled IR and a draft bug report are saved next to the reproducer.
// RUN: %expect_exit 1 redcheck check %s %faults --pipeline 'plant{faults=unit-step}' --out saved
// RUN: grep 'step .c1' saved/*/*.output.mlir
// RUN: grep 'Found by a fuzzer' saved/*/*.md

// CHECK:      redcheck-case: 2
// CHECK-NEXT: expect: 22=miscompile
// CHECK-NEXT: failing-pass: plant
// CHECK-NEXT: signature: non-unit-step; option faults=unit-step; scf.for; wrong-result
// CHECK:      pipeline: builtin.module(plant{faults=unit-step})
// CHECK:      observed: result 0: expected {{-?[0-9]}}, got {{-?[0-9]$}}
// CHECK:      func.func @kernel
// CHECK-NOT:  {{memref|f32|scf.if|call}}
// CHECK:      return

func.func private @weight(%x: f32) -> f32 {
  %r = arith.mulf %x, %x : f32
  return %r : f32
}

func.func @kernel(%m: memref<?x?xf32>, %out: memref<?xf32>, %n: index, %unused: i8) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %zero) -> f32 {
    %row:2 = scf.for %j = %c1 to %n step %c3 iter_args(%sum = %outer, %best = %zero) -> (f32, f32) {
      %x = memref.load %m[%i, %j] : memref<?x?xf32>
      %w = func.call @weight(%x) : (f32) -> f32
      %next = arith.addf %sum, %w : f32
      %better = arith.maximumf %best, %x : f32
      scf.yield %next, %better : f32, f32
    }
    %positive = arith.cmpf ogt, %row#1, %zero : f32
    scf.if %positive {
      memref.store %row#1, %out[%i] : memref<?xf32>
    }
    scf.yield %row#0 : f32
  }
  return %total : f32
}
