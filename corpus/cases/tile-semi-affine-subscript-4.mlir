// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine.for; deep-loop-nest; loop-nest; semi-affine-expression; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-tile{cache-size=2}))
// entry: reduce
// input: [dense<[[1, 2], [3, 4], [5, 6], [7, 8], [9, 10]]> : tensor<5x2xi32>, 2 : index]
// observed: argument 0[1, 0]: expected 2, got 4
// cause: a dependence analysis that fails on a semi-affine subscript counts as no dependence
// where: isTilingValid (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11003-case-14383

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{cache-size=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<5x2xi32>, %arg1: index) {
  affine.for %arg2 = 0 to 4 {
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = 0 to 2 {
        %0 = affine.load %arg0[%arg4, %arg3 mod symbol(%arg1)] : memref<5x2xi32>
        affine.store %0, %arg0[%arg2 + %arg4, 0] : memref<5x2xi32>
      }
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<5x2xi32> = dense<[[1, 2], [3, 4], [5, 6], [7, 8], [9, 10]]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<5x2xi32>
  %arg1 = arith.constant 2 : index
  call @reduce(%arg0, %arg1) : (memref<5x2xi32>, index) -> ()
  %arg0_any = memref.cast %arg0 : memref<5x2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[2,   2],
// CHECK-NEXT: [2,   4],
// CHECK-NEXT: [2,   6],
// CHECK-NEXT: [2,   8],
// CHECK-NEXT: [4,   10]]
