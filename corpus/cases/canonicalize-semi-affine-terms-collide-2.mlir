// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: canonicalize
// signature: affine.for; semi-affine-expression; wrong-result
// target: interp
// pipeline: builtin.module(func.func(canonicalize))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, dense<[1, 2]> : tensor<2xi32>, 2 : index, 0 : index]
// observed: argument 0[1]: expected 2, got 1
// cause: d floordiv s and d mod s get the same sort key, so a sum holding both keeps the first twice
// where: getSemiAffineExprFromFlatForm (AffineExpr.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13001-case-8122

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: index, %arg3: index) {
  affine.for %arg4 = 0 to 2 {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%arg4)[%arg2]
    %1 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%arg4)[%arg2]
    %2 = affine.load %arg1[%1 + %0 + symbol(%arg3)] : memref<2xi32>
    affine.store %2, %arg0[%0] : memref<2xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, 2]>
memref.global "private" @main_arg1 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  %arg1 = memref.get_global @main_arg1 : memref<2xi32>
  %arg2 = arith.constant 2 : index
  %arg3 = arith.constant 0 : index
  call @reduce(%arg0, %arg1, %arg2, %arg3) : (memref<2xi32>, memref<2xi32>, index, index) -> ()
  %arg0_any = memref.cast %arg0 : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  2]
