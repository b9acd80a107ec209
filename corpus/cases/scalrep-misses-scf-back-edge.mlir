// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-scalrep
// signature: scf.for; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-scalrep))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>]
// observed: argument 0[0]: expected 5, got 3
// cause: scf.for is not counted as a loop, so a store is not seen to reach the next iteration's load
// where: mayHaveEffect (Affine/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-22729

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-scalrep))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
  scf.for %arg1 = %c0 to %c2 step %c1 {
    %1 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
    %2 = vector.reduction <add>, %1 : vector<2xi32> into i32
    affine.store %2, %arg0[0] : memref<2xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  call @reduce(%arg0) : (memref<2xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [5,  2]
