// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine.for; loop-nest; variable-bound; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{cache-size=2}))
// entry: reduce
// input: [dense<[1, 2, 3, 4]> : tensor<4xi32>, dense<[1, 2, 3, 4, 5]> : tensor<5xi32>, 1 : i32, 5 : index]
// observed: argument 0[0]: expected 77, got 85
// cause: the legality test lets through a distance that spans both signs, is unbounded or is one negative constant
// where: isTilingValid (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-33067

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{cache-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<4xi32>, %arg1: memref<5xi32>, %arg2: i32, %arg3: index) {
  %cast = memref.cast %arg1 : memref<5xi32> to memref<?xi32>
  affine.for %arg4 = 0 to 4 {
    affine.for %arg5 = 0 to %arg3 {
      affine.store %arg2, %cast[%arg5] : memref<?xi32>
      %0 = affine.load %arg0[%arg4] : memref<4xi32>
      %1 = affine.load %arg0[0] : memref<4xi32>
      %2 = arith.addi %1, %0 : i32
      affine.store %2, %arg0[0] : memref<4xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<4xi32> = dense<[1, 2, 3, 4]>
memref.global "private" @main_arg1 : memref<5xi32> = dense<[1, 2, 3, 4, 5]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<4xi32>
  %arg1 = memref.get_global @main_arg1 : memref<5xi32>
  %arg2 = arith.constant 1 : i32
  %arg3 = arith.constant 5 : index
  call @reduce(%arg0, %arg1, %arg2, %arg3) : (memref<4xi32>, memref<5xi32>, i32, index) -> ()
  %arg0_any = memref.cast %arg0 : memref<4xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [77,  2,  3,  4]
