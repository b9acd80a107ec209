// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; sibling-loops; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, dense<[1, 2, 3]> : tensor<3xi32>]
// observed: argument 0[1]: expected 8, got 7
// cause: graph edges are keyed by SSA memref, so dependences through a cast or subview are missed
// where: MemRefDependenceGraph::init (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-21757

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3xi32>, %arg1: memref<3xi32>) {
  %subview = memref.subview %arg0[1] [1] [1] : memref<3xi32> to memref<1xi32, strided<[1], offset: 1>>
  affine.for %arg2 = 0 to 3 {
    %0 = affine.load %arg1[%arg2] : memref<3xi32>
    affine.store %0, %arg0[%arg2] : memref<3xi32>
  }
  affine.for %arg2 = 0 to 3 {
    %0 = affine.load %arg1[%arg2] : memref<3xi32>
    %1 = affine.load %subview[0] : memref<1xi32, strided<[1], offset: 1>>
    %2 = arith.addi %1, %0 : i32
    affine.store %2, %subview[0] : memref<1xi32, strided<[1], offset: 1>>
  }
  return
}

memref.global "private" @main_arg0 : memref<3xi32> = dense<[1, 2, 3]>
memref.global "private" @main_arg1 : memref<3xi32> = dense<[1, 2, 3]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<3xi32>
  %arg1 = memref.get_global @main_arg1 : memref<3xi32>
  call @reduce(%arg0, %arg1) : (memref<3xi32>, memref<3xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  8,  3]
