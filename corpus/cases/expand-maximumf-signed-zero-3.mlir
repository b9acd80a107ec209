// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: arith-expand
// signature: adds arith.cmpf; adds arith.select; arith.minimumf; f32; wrong-result
// target: interp
// pipeline: builtin.module(func.func(arith-expand))
// entry: reduce
// input: [-0.0 : f32, 0.0 : f32]
// observed: result 0: expected -0.0, got 0.0
// cause: maximumf becomes a compare and select that takes +0.0 and -0.0 as equal and returns the right operand
// where: MaximumMinimumFOpConverter::matchAndRewrite (ExpandOps.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-2083

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(arith-expand))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.minimumf %arg0, %arg1 : f32
  return %0 : f32
}

func.func @main() {
  %arg0 = arith.constant -0.0 : f32
  %arg1 = arith.constant 0.0 : f32
  %result = call @reduce(%arg0, %arg1) : (f32, f32) -> (f32)
  vector.print %result : f32
  return
}

// CHECK: -0
