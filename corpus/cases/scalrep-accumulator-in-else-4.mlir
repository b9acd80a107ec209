// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-scalrep
// signature: affine.if; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-scalrep))
// entry: reduce
// input: [dense<[1, 2, 3, 4, 5]> : tensor<5xi32>, 1 : i32]
// observed: argument 0[1]: expected 4, got 14
// cause: an access in an else branch is given the then branch's condition, so its dependences are missed
// where: addAffineIfOpDomain (AffineStructures.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-7687

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-scalrep))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<5xi32>, %arg1: i32) {
  %c1 = arith.constant 1 : index
  %0 = affine.vector_load %arg0[%c1] : memref<5xi32>, vector<4xi32>
  %1 = vector.broadcast %arg1 : i32 to vector<4xi32>
  affine.vector_store %1, %arg0[%c1] : memref<5xi32>, vector<4xi32>
  affine.if affine_set<(d0) : (-d0 >= 0)>(%c1) {
  } else {
    %2 = affine.vector_load %arg0[%c1] : memref<5xi32>, vector<4xi32>
    %3 = vector.reduction <add>, %2 : vector<4xi32> into i32
    %4 = vector.broadcast %3 : i32 to vector<4xi32>
    affine.vector_store %4, %arg0[%c1] : memref<5xi32>, vector<4xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<5xi32> = dense<[1, 2, 3, 4, 5]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<5xi32>
  %arg1 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1) : (memref<5xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<5xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  4,  4,  4,  4]
