// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; nonzero-lower-bound; sibling-loops; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: argument 1[0]: expected 2, got 3
// cause: a vector load or store is analysed as touching only its first element
// where: MemRefAccess::getAccessRelation (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-13119

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3xi32>, %arg1: memref<2xi32>, %arg2: i32) {
  affine.for %arg3 = -2 to 0 {
    affine.store %arg2, %arg0[%arg3 + 2] : memref<3xi32>
  }
  affine.for %arg3 = -2 to 0 {
    %0 = affine.vector_load %arg0[%arg3 + 2] : memref<3xi32>, vector<2xi32>
    %1 = vector.reduction <add>, %0 : vector<2xi32> into i32
    affine.store %1, %arg1[%arg3 + 2] : memref<2xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<3xi32> = dense<[1, 2, 3]>
memref.global "private" @main_arg1 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<3xi32>
  %arg1 = memref.get_global @main_arg1 : memref<2xi32>
  %arg2 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1, %arg2) : (memref<3xi32>, memref<2xi32>, i32) -> ()
  %arg1_any = memref.cast %arg1 : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%arg1_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [2,  4]
