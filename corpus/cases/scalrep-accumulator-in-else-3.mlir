// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-scalrep
// signature: affine.for; affine.if; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-scalrep))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 1 : i32, 1 : i32]
// observed: argument 0[0]: expected 3, got 2
// cause: an access in an else branch is given the then branch's condition, so its dependences are missed
// where: addAffineIfOpDomain (AffineStructures.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-546

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-scalrep))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) {
  affine.store %arg1, %arg0[0] : memref<1xi32>
  affine.for %arg3 = 0 to 3 {
    affine.if affine_set<(d0) : (d0 == 0)>(%arg3) {
    } else {
      %0 = affine.load %arg0[0] : memref<1xi32>
      %1 = arith.addi %0, %arg2 : i32
      affine.store %1, %arg0[0] : memref<1xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[1]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = arith.constant 1 : i32
  %arg2 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1, %arg2) : (memref<1xi32>, i32, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<1xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [3]
