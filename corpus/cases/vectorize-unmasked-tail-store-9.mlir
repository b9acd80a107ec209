// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine.for; nonzero-lower-bound; single-iteration; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// entry: reduce
// input: [dense<[[[1, 2]], [[3, 4]], [[5, 6]], [[7, 8]]]> : tensor<4x1x2xi32>, 1 : i32]
// observed: argument 0[3, 0, 1]: expected 8, got 1
// cause: stores get no mask, so the last partial vector writes past the upper bound of the loop
// where: vectorizeAffineStore (SuperVectorize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-15840

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<4x1x2xi32>, %arg1: i32) {
  %c-2 = arith.constant -2 : index
  %c0 = arith.constant 0 : index
  affine.for %arg2 = -3 to -2 {
    affine.store %arg1, %arg0[%c0 + 3, %c-2 + 2, %arg2 + 3] : memref<4x1x2xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<4x1x2xi32> = dense<[[[1, 2]], [[3, 4]], [[5, 6]], [[7, 8]]]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<4x1x2xi32>
  %arg1 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1) : (memref<4x1x2xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<4x1x2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[[1,    2]],
// CHECK-NEXT{LITERAL}: [[3,    4]],
// CHECK-NEXT{LITERAL}: [[5,    6]],
// CHECK-NEXT{LITERAL}: [[1,    8]]]
