// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine.for; arith.muli; loop-nest; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 2 : i32]
// observed: argument 0[0]: expected 100, got 90
// cause: the legality test lets through a distance that spans both signs, is unbounded or is one negative constant
// where: isTilingValid (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-2911

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 3 {
      %0 = arith.index_cast %arg3 : index to i32
      %1 = affine.load %arg0[0] : memref<1xi32>
      %2 = arith.muli %1, %arg1 : i32
      %3 = arith.addi %2, %0 : i32
      affine.store %3, %arg0[0] : memref<1xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[1]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = arith.constant 2 : i32
  call @reduce(%arg0, %arg1) : (memref<1xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<1xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [100]
