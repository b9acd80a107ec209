// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine.for; scaled-index; single-iteration; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// entry: reduce
// input: [dense<[[[1, 2]]]> : tensor<1x1x2xi32>, 1 : i32]
// observed: argument 0[0, 0, 1]: expected 2, got 1
// cause: stores get no mask, so the last partial vector writes past the upper bound of the loop
// where: vectorizeAffineStore (SuperVectorize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-31774

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1x1x2xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %arg0[%c0 * 2 + %c0_0, %c0_1, %arg2] : memref<1x1x2xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<1x1x2xi32> = dense<[[[1, 2]]]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1x1x2xi32>
  %arg1 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1) : (memref<1x1x2xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<1x1x2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[[1,    2]]]
