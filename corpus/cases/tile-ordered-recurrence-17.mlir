// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine-division; affine.for; loop-nest; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{cache-size=2}))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 2 : index, 5 : index]
// observed: argument 0[0]: expected 3, got 2
// cause: the legality test lets through a distance that spans both signs, is unbounded or is one negative constant
// where: isTilingValid (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13001-case-8207

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{cache-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<?xi32>, %arg1: index, %arg2: index) {
  affine.for %arg3 = 0 to %arg1 {
    affine.for %arg4 = 0 to %arg2 {
      %0 = affine.load %arg0[%arg4 floordiv 2] : memref<?xi32>
      affine.store %0, %arg0[%arg4 floordiv 3] : memref<?xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<3xi32> = dense<[1, 2, 3]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0_data = memref.get_global @main_arg0 : memref<3xi32>
  %arg0 = memref.cast %arg0_data : memref<3xi32> to memref<?xi32>
  %arg1 = arith.constant 2 : index
  %arg2 = arith.constant 5 : index
  call @reduce(%arg0, %arg1, %arg2) : (memref<?xi32>, index, index) -> ()
  %arg0_any = memref.cast %arg0 : memref<?xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [3,  3,  3]
