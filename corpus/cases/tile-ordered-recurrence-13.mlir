// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine.for; arith.maxsi; arith.muli; conversion; i64; loop-nest; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// entry: reduce
// input: [512 : i64, dense<[261, 794, 605, 1024]> : tensor<4xi32>]
// observed: argument 0: expected 17156425525493760, got 8048273564142028800
// cause: the legality test lets through a distance that spans both signs, is unbounded or is one negative constant
// where: isTilingValid (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-36986

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<i64>, %arg1: memref<4xi32>) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 4 {
      %0 = affine.load %arg0[] : memref<i64>
      %1 = affine.load %arg1[%arg3] : memref<4xi32>
      %2 = arith.extsi %1 : i32 to i64
      %3 = arith.muli %0, %2 : i64
      %4 = affine.load %arg0[] : memref<i64>
      %5 = arith.maxsi %4, %3 : i64
      affine.store %5, %arg0[] : memref<i64>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<i64> = dense<512>
memref.global "private" @main_arg1 : memref<4xi32> = dense<[261, 794, 605, 1024]>
func.func private @printMemrefI64(memref<*xi64>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<i64>
  %arg1 = memref.get_global @main_arg1 : memref<4xi32>
  call @reduce(%arg0, %arg1) : (memref<i64>, memref<4xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<i64> to memref<*xi64>
  call @printMemrefI64(%arg0_any) : (memref<*xi64>) -> ()
  return
}

// CHECK: [17156425525493760]
