// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-scalrep
// signature: affine.if; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-scalrep))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32, 2 : i32]
// observed: result 0: expected 2, got 1
// cause: an access in an else branch is given the then branch's condition, so its dependences are missed
// where: addAffineIfOpDomain (AffineStructures.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1192

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-scalrep))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) -> i32 {
  affine.store %arg1, %arg0[0] : memref<1xi32>
  affine.if affine_set<() : (-1 >= 0)>() {
  } else {
    affine.store %arg2, %arg0[0] : memref<1xi32>
  }
  %0 = affine.load %arg0[0] : memref<1xi32>
  return %0 : i32
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[1]>
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = arith.constant 1 : i32
  %arg2 = arith.constant 2 : i32
  %result = call @reduce(%arg0, %arg1, %arg2) : (memref<1xi32>, i32, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 2
