// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; many-iterations; sibling-loops; view; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32]> : tensor<32xi32>, dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]> : tensor<16xi32>]
// observed: argument 0[1]: expected 1, got 2
// cause: graph edges are keyed by SSA memref, so dependences through a cast or subview are missed
// where: MemRefDependenceGraph::init (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-27232

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<32xi32>, %arg1: memref<16xi32>) {
  %subview = memref.subview %arg0[1] [16] [2] : memref<32xi32> to memref<16xi32, strided<[2], offset: 1>>
  affine.for %arg2 = 0 to 16 {
    %0 = affine.load %arg1[%arg2] : memref<16xi32>
    affine.store %0, %arg0[%arg2] : memref<32xi32>
  }
  affine.for %arg2 = 0 to 16 {
    %0 = affine.load %arg1[%arg2] : memref<16xi32>
    affine.store %0, %subview[%arg2] : memref<16xi32, strided<[2], offset: 1>>
  }
  return
}

memref.global "private" @main_arg0 : memref<32xi32> = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32]>
memref.global "private" @main_arg1 : memref<16xi32> = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<32xi32>
  %arg1 = memref.get_global @main_arg1 : memref<16xi32>
  call @reduce(%arg0, %arg1) : (memref<32xi32>, memref<16xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<32xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  1,  3,  2,  5,  3,  7,  4,  9,  5,  11,  6,  13,  7,  15,  8,  17,  9,  19,  10,  21,  11,  23,  12,  25,  13,  27,  14,  29,  15,  31,  16]
