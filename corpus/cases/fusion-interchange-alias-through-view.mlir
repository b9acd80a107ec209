// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine-division; affine.for; loop-nest; sibling-loops; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>, 1 : i32]
// observed: argument 0[1, 1]: expected 3, got 4
// cause: the dependence test takes a memref and its cast as disjoint, so dependent loops are interchanged
// where: checkMemrefAccessDependence (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-8754

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2x2xi32>, %arg1: i32) {
  %cast = memref.cast %arg0 : memref<2x2xi32> to memref<?x?xi32>
  affine.for %arg2 = 0 to 2 {
  }
  affine.for %arg2 = 0 to 3 {
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg0[0, 0] : memref<2x2xi32>
      %1 = arith.addi %arg1, %0 : i32
      affine.store %1, %cast[%arg2 mod 2, %arg3] : memref<?x?xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2x2xi32>
  %arg1 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1) : (memref<2x2xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<2x2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[3,   4],
// CHECK-NEXT: [3,   3]]
