// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; deep-loop-nest; loop-nest; sibling-loops; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>, 1 : i32, 2 : i32]
// observed: argument 0[0, 1]: expected 1, got 2
// cause: the dependence test takes a memref and its cast as disjoint, so dependent loops are interchanged
// where: checkMemrefAccessDependence (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-4891

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2x2xi32>, %arg1: i32, %arg2: i32) {
  %cast = memref.cast %arg0 : memref<2x2xi32> to memref<?x?xi32>
  affine.for %arg3 = 0 to 2 {
  }
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = 0 to 2 {
      affine.for %arg5 = 0 to 2 {
        affine.store %arg1, %arg0[%arg5, %arg3] : memref<2x2xi32>
        affine.store %arg2, %cast[%arg4, %arg5] : memref<?x?xi32>
      }
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2x2xi32>
  %arg1 = arith.constant 1 : i32
  %arg2 = arith.constant 2 : i32
  call @reduce(%arg0, %arg1, %arg2) : (memref<2x2xi32>, i32, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<2x2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[2,   1],
// CHECK-NEXT: [2,   2]]
