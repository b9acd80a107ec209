// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; option maximal; scaled-index; sibling-loops; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]> : tensor<9xi32>]
// observed: argument 1[2]: expected 5, got 9
// cause: an in-place update with no dependence cycle counts as safe to rerun on every destination iteration
// where: hasCyclicDependence (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-35690

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{maximal=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: memref<9xi32>) {
  affine.for %arg2 = 0 to 3 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    %1 = affine.load %arg1[%arg2 * 4] : memref<9xi32>
    affine.store %1, %arg1[%arg2 * 2] : memref<9xi32>
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<1xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[1]>
memref.global "private" @main_arg1 : memref<9xi32> = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = memref.get_global @main_arg1 : memref<9xi32>
  call @reduce(%arg0, %arg1) : (memref<1xi32>, memref<9xi32>) -> ()
  %arg1_any = memref.cast %arg1 : memref<9xi32> to memref<*xi32>
  call @printMemrefI32(%arg1_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  2,  5,  4,  9,  6,  7,  8,  9]
