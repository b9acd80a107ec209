// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: arith-expand
// signature: adds arith.cmpf; adds arith.select; arith.minimumf; f32; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(arith-expand))
// entry: reduce
// input: [dense<[-0.0]> : tensor<1xf32>, dense<[0.0]> : tensor<1xf32>]
// observed: argument 0[0]: expected -0.0, got 0.0
// cause: maximumf becomes a compare and select that takes +0.0 and -0.0 as equal and returns the right operand
// where: MaximumMinimumFOpConverter::matchAndRewrite (ExpandOps.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-24767

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(arith-expand))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xf32>, %arg1: memref<1xf32>) {
  %0 = affine.load %arg1[0] : memref<1xf32>
  %1 = affine.load %arg0[0] : memref<1xf32>
  %2 = arith.minimumf %1, %0 : f32
  affine.store %2, %arg0[0] : memref<1xf32>
  return
}

memref.global "private" @main_arg0 : memref<1xf32> = dense<[-0.0]>
memref.global "private" @main_arg1 : memref<1xf32> = dense<[0.0]>
func.func private @printMemrefF32(memref<*xf32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xf32>
  %arg1 = memref.get_global @main_arg1 : memref<1xf32>
  call @reduce(%arg0, %arg1) : (memref<1xf32>, memref<1xf32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<1xf32> to memref<*xf32>
  call @printMemrefF32(%arg0_any) : (memref<*xf32>) -> ()
  return
}

// CHECK: [-0]
