// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; loop-nest; sibling-loops; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>]
// observed: argument 0[0]: expected 3, got 2
// cause: the dependence test takes a memref and its cast as disjoint, so dependent loops are interchanged
// where: checkMemrefAccessDependence (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-7930

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3xi32>) {
  %subview = memref.subview %arg0[1] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1], offset: 1>>
  affine.for %arg1 = 0 to 2 {
  }
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %subview[%arg2] : memref<2xi32, strided<[1], offset: 1>>
      affine.store %0, %arg0[%arg2] : memref<3xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<3xi32> = dense<[1, 2, 3]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<3xi32>
  call @reduce(%arg0) : (memref<3xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [3,  3,  3]
