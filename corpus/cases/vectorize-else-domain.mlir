// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-super-vectorize
// signature: affine.for; affine.if; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>]
// observed: argument 0[2]: expected 1, got 2
// cause: an access in the else branch of affine.if is given the domain of the then branch, hiding dependences
// where: addAffineIfOpDomain (AffineStructures.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11002-case-33520

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3xi32>) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  affine.if affine_set<(d0)[s0] : (-d0 + s0 - 2 >= 0, -d0 - 1 >= 0)>(%c0_0)[%c0] {
  } else {
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[%arg1] : memref<3xi32>
      affine.store %0, %arg0[%arg1 + 1] : memref<3xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<3xi32> = dense<[1, 2, 3]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<3xi32>
  call @reduce(%arg0) : (memref<3xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  1,  1]
