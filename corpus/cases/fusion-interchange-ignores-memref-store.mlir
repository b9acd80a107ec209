// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine-division; affine.for; loop-nest; sibling-loops; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, dense<[[1], [2]]> : tensor<2x1xi32>, dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: argument 1[0, 0]: expected 1, got 2
// cause: loops are interchanged on affine dependences alone, overlooking a memref.store in the body
// where: sinkSequentialLoops (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-3596

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>, %arg1: memref<2x1xi32>, %arg2: memref<2xi32>, %arg3: i32) {
  %c0 = arith.constant 0 : index
  affine.for %arg4 = 0 to 2 {
  }
  affine.for %arg4 = 0 to 2 {
    affine.for %arg5 = 0 to 2 {
      affine.store %arg3, %arg0[%arg5] : memref<2xi32>
      %0 = affine.load %arg2[%arg5] : memref<2xi32>
      %1 = affine.apply affine_map<(d0, d1) -> ((d0 * 2 + d1) floordiv 3)>(%arg4, %arg5)
      memref.store %0, %arg1[%1, %c0] : memref<2x1xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, 2]>
memref.global "private" @main_arg1 : memref<2x1xi32> = dense<[[1], [2]]>
memref.global "private" @main_arg2 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  %arg1 = memref.get_global @main_arg1 : memref<2x1xi32>
  %arg2 = memref.get_global @main_arg2 : memref<2xi32>
  %arg3 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1, %arg2, %arg3) : (memref<2xi32>, memref<2x1xi32>, memref<2xi32>, i32) -> ()
  %arg1_any = memref.cast %arg1 : memref<2x1xi32> to memref<*xi32>
  call @printMemrefI32(%arg1_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[1],
// CHECK-NEXT: [2]]
