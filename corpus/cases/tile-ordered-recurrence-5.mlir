// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine-division; affine.for; loop-nest; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// entry: reduce
// input: [dense<[[1], [2]]> : tensor<2x1xi32>, dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: argument 0[0, 0]: expected 2, got 1
// cause: the legality test lets through a distance that spans both signs, is unbounded or is one negative constant
// where: isTilingValid (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-17287

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2x1xi32>, %arg1: memref<2xi32>, %arg2: i32) {
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = 0 to 4 {
      %0 = affine.load %arg1[%arg4 mod 2] : memref<2xi32>
      affine.store %0, %arg0[%arg3, 0] : memref<2x1xi32>
      affine.store %arg2, %arg1[%arg3] : memref<2xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<2x1xi32> = dense<[[1], [2]]>
memref.global "private" @main_arg1 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2x1xi32>
  %arg1 = memref.get_global @main_arg1 : memref<2xi32>
  %arg2 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1, %arg2) : (memref<2x1xi32>, memref<2xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<2x1xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[2],
// CHECK-NEXT: [1]]
