// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine.for; store; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=3}))
// entry: reduce
// input: [dense<[[1, 2, 3]]> : tensor<1x3xi32>, 1 : i32]
// observed: argument 0[0, 2]: expected 3, got 1
// cause: stores get no mask, so the last partial vector writes past the upper bound of the loop
// where: vectorizeAffineStore (SuperVectorize.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-24491

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=3}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1x3xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  affine.for %arg2 = -1 to affine_map<(d0) -> (d0 + 1)>(%c0) {
    affine.store %arg1, %arg0[%c0, %arg2 + 1] : memref<1x3xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<1x3xi32> = dense<[[1, 2, 3]]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1x3xi32>
  %arg1 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1) : (memref<1x3xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<1x3xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[1,   1,   3]]
