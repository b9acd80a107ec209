// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; loop-nest; non-unit-step; semi-affine-expression; sibling-loops; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2, 3, 4]> : tensor<4xi32>, 4 : index]
// observed: argument 0[0]: expected 3, got 4
// cause: a dependence analysis that fails on a semi-affine subscript is dropped, so dependent loops are interchanged
// where: getDependenceComponents (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-25689

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<4xi32>, %arg1: index) {
  affine.for %arg2 = 0 to 2 {
  }
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 6 step 3 {
      %0 = affine.load %arg0[(%arg3 - 1) mod symbol(%arg1)] : memref<4xi32>
      affine.store %0, %arg0[%arg3] : memref<4xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<4xi32>
  %arg1 = arith.constant 4 : index
  call @reduce(%arg0, %arg1) : (memref<4xi32>, index) -> ()
  %arg0_any = memref.cast %arg0 : memref<4xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [3,  2,  3,  3]
