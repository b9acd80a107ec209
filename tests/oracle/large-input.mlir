// RUN: redcheck check %s --pipeline 'func.func(affine-loop-unroll{unroll-factor=4})' | FileCheck %s

// CHECK: 1 program, 1 changed, 6 executions {{.*}} 1 pass
func.func @sum(%values: memref<10000000xf32>, %init: f32) -> f32 {
  %total = affine.for %i = 0 to 10000000 iter_args(%sum = %init) -> f32 {
    %value = affine.load %values[%i] : memref<10000000xf32>
    %next = arith.addf %sum, %value : f32
    affine.yield %next : f32
  }
  return %total : f32
}
