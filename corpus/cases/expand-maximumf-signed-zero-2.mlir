// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: arith-expand
// signature: adds arith.cmpf; adds arith.select; arith.maximumf; arith.mulf; conversion; f32; scf.for; wrong-result
// target: interp
// pipeline: builtin.module(func.func(arith-expand))
// entry: reduce
// input: [dense<[1, -1]> : tensor<2xi32>, 0.0 : f32, 0 : i32]
// observed: result 0: expected 0.0, got -0.0
// cause: maximumf becomes a compare and select that takes +0.0 and -0.0 as equal and returns the right operand
// where: MaximumMinimumFOpConverter::matchAndRewrite (ExpandOps.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-15054

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(arith-expand))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>, %arg1: f32, %arg2: i32) -> f32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg1) -> (f32) {
    %1 = memref.load %arg0[%arg3] : memref<2xi32>
    %2 = arith.sitofp %1 : i32 to f32
    %3 = arith.sitofp %arg2 : i32 to f32
    %4 = arith.mulf %2, %3 : f32
    %5 = arith.maximumf %arg4, %4 : f32
    scf.yield %5 : f32
  }
  return %0 : f32
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, -1]>
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  %arg1 = arith.constant 0.0 : f32
  %arg2 = arith.constant 0 : i32
  %result = call @reduce(%arg0, %arg1, %arg2) : (memref<2xi32>, f32, i32) -> (f32)
  vector.print %result : f32
  return
}

// CHECK: 0
