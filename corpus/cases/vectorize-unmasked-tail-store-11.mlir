// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine.for; f32; single-iteration; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// entry: reduce
// input: [dense<[1.0, 2.0]> : tensor<2xf32>, 1.0 : f32]
// observed: argument 0[1]: expected 2.0, got 1.0
// cause: stores get no mask, so the last partial vector writes past the upper bound of the loop
// where: vectorizeAffineStore (SuperVectorize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-703

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xf32>, %arg1: f32) {
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %arg0[%arg2] : memref<2xf32>
  }
  return
}

memref.global "private" @main_arg0 : memref<2xf32> = dense<[1.0, 2.0]>
func.func private @printMemrefF32(memref<*xf32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xf32>
  %arg1 = arith.constant 1.0 : f32
  call @reduce(%arg0, %arg1) : (memref<2xf32>, f32) -> ()
  %arg0_any = memref.cast %arg0 : memref<2xf32> to memref<*xf32>
  call @printMemrefF32(%arg0_any) : (memref<*xf32>) -> ()
  return
}

// CHECK: [1,  2]
