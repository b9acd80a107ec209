// redcheck-case: 2
// expect: 19=pass 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; scf-branch; sibling-loops; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[884, 1]> : tensor<2xi32>, dense<[1]> : tensor<1xi32>, -598 : i32, 2 : i32, 1 : i32]
// observed: argument 1[0]: expected 2, got 1
// cause: a producer that overwrites its own input is kept and also rerun inside the consumer
// where: performFusionsIntoDest (LoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-29641

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>, %arg1: memref<1xi32>, %arg2: i32, %arg3: i32, %arg4: i32) {
  affine.for %arg5 = 0 to 2 {
    %0 = affine.load %arg0[%arg5] : memref<2xi32>
    %1 = arith.addi %0, %arg2 : i32
    affine.store %1, %arg0[%arg5] : memref<2xi32>
  }
  affine.for %arg5 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<2xi32>
    %1 = arith.cmpi sgt, %0, %arg4 : i32
    scf.if %1 {
      affine.store %arg3, %arg1[0] : memref<1xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[884, 1]>
memref.global "private" @main_arg1 : memref<1xi32> = dense<[1]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  %arg1 = memref.get_global @main_arg1 : memref<1xi32>
  %arg2 = arith.constant -598 : i32
  %arg3 = arith.constant 2 : i32
  %arg4 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1, %arg2, %arg3, %arg4) : (memref<2xi32>, memref<1xi32>, i32, i32, i32) -> ()
  %arg1_any = memref.cast %arg1 : memref<1xi32> to memref<*xi32>
  call @printMemrefI32(%arg1_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [2]
