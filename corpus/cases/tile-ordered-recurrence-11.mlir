// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine.for; loop-nest; variable-bound; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{cache-size=2}))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, dense<[1, 2]> : tensor<2xi32>, 2 : index]
// observed: argument 0[0]: expected 42, got 44
// cause: the legality test lets through a distance that spans both signs, is unbounded or is one negative constant
// where: isTilingValid (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9-case-3933

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{cache-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>, %arg1: memref<?xi32>, %arg2: index) {
  affine.for %arg3 = 0 to %arg2 {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %arg1[%arg3] : memref<?xi32>
      %1 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
      %2 = vector.reduction <add>, %1 : vector<2xi32> into i32
      %3 = arith.addi %2, %0 : i32
      %4 = vector.broadcast %3 : i32 to vector<2xi32>
      affine.vector_store %4, %arg0[0] : memref<2xi32>, vector<2xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, 2]>
memref.global "private" @main_arg1 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  %arg1_data = memref.get_global @main_arg1 : memref<2xi32>
  %arg1 = memref.cast %arg1_data : memref<2xi32> to memref<?xi32>
  %arg2 = arith.constant 2 : index
  call @reduce(%arg0, %arg1, %arg2) : (memref<2xi32>, memref<?xi32>, index) -> ()
  %arg0_any = memref.cast %arg0 : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [42,  42]
