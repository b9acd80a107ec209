// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: canonicalize
// signature: affine.for; loop-nest; semi-affine-expression; wrong-result
// target: interp
// pipeline: builtin.module(func.func(canonicalize))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 1 : i32, 2 : index]
// observed: argument 0[2]: expected 1, got 3
// cause: d floordiv s and d mod s get the same sort key, so a sum holding both keeps the first twice
// where: getSemiAffineExprFromFlatForm (AffineExpr.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-8879

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3xi32>, %arg1: i32, %arg2: index) {
  affine.for %arg3 = 0 to 2 {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%arg3)[%arg2]
    %1 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%arg3)[%arg2]
    affine.for %arg4 = 0 to 2 {
      affine.store %arg1, %arg0[%1 * 2 + %0 + %arg4] : memref<3xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<3xi32> = dense<[1, 2, 3]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<3xi32>
  %arg1 = arith.constant 1 : i32
  %arg2 = arith.constant 2 : index
  call @reduce(%arg0, %arg1, %arg2) : (memref<3xi32>, i32, index) -> ()
  %arg0_any = memref.cast %arg0 : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  1,  1]
