// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; func.call; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, dense<[1, 2]> : tensor<2xi32>, 1 : i32]
// observed: argument 0[0]: expected 3, got 4
// cause: a call declares no memory effects and so counts as not touching the memref passed to it
// where: isOpLoopInvariant (AffineLoopInvariantCodeMotion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-6759

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: memref<2xi32>, %arg2: i32) {
  %c0 = arith.constant 0 : index
  affine.for %arg3 = 0 to 2 {
    affine.store %arg2, %arg0[0] : memref<1xi32>
    %0 = affine.load %arg1[%arg3] : memref<2xi32>
    func.call @or_i32_into_0(%0, %arg0, %c0) : (i32, memref<1xi32>, index) -> ()
  }
  return
}
func.func private @or_i32_into_0(%arg0: i32, %arg1: memref<1xi32>, %arg2: index) {
  %0 = memref.load %arg1[%arg2] : memref<1xi32>
  %1 = arith.addi %0, %arg0 : i32
  memref.store %1, %arg1[%arg2] : memref<1xi32>
  return
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[1]>
memref.global "private" @main_arg1 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = memref.get_global @main_arg1 : memref<2xi32>
  %arg2 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1, %arg2) : (memref<1xi32>, memref<2xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<1xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [3]
