// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine.for; loop-nest; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: argument 0[0]: expected 6, got 5
// cause: the legality test lets through a distance that spans both signs, is unbounded or is one negative constant
// where: isTilingValid (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-15826

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3xi32>, %arg1: memref<2xi32>, %arg2: i32) {
  %subview = memref.subview %arg1[1] [1] [2] : memref<2xi32> to memref<1xi32, strided<[2], offset: 1>>
  %subview_0 = memref.subview %arg1[1] [1] [2] : memref<2xi32> to memref<1xi32, strided<[2], offset: 1>>
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = 0 to 3 {
      %0 = affine.load %subview[0] : memref<1xi32, strided<[2], offset: 1>>
      %1 = arith.addi %0, %arg2 : i32
      affine.store %1, %subview[0] : memref<1xi32, strided<[2], offset: 1>>
      %2 = affine.load %subview_0[0] : memref<1xi32, strided<[2], offset: 1>>
      affine.store %2, %arg0[%arg4] : memref<3xi32>
    }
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
  %arg0_any = memref.cast %arg0 : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [6,  7,  8]
