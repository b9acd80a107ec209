// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine.for; loop-nest; scaled-index; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// entry: reduce
// input: [dense<[1, 2, 3, 4]> : tensor<4xi32>]
// observed: argument 0[2]: expected 1, got 2
// cause: the legality test lets through a distance that spans both signs, is unbounded or is one negative constant
// where: isTilingValid (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-4748

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<4xi32>) {
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 3 {
      %0 = affine.load %arg0[-%arg2 + 2] : memref<4xi32>
      affine.store %0, %arg0[-%arg2 + 3] : memref<4xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<4xi32>
  call @reduce(%arg0) : (memref<4xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<4xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  1,  1,  2]
