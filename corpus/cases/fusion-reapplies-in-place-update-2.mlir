// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; nonzero-lower-bound; sibling-loops; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1, 2, 3, 4, 5]> : tensor<5xi32>]
// observed: argument 0[2]: expected 4, got 5
// cause: a producer that overwrites its own input is kept and also rerun inside the consumer
// where: performFusionsIntoDest (LoopFusion.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-284

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<5xi32>) {
  affine.for %arg1 = -2 to 0 {
    %0 = affine.load %arg0[%arg1 + 5] : memref<5xi32>
    affine.store %0, %arg0[%arg1 + 4] : memref<5xi32>
  }
  affine.for %arg1 = -4 to -1 {
    %0 = affine.load %arg0[%arg1 + 4] : memref<5xi32>
    affine.store %0, %arg0[%arg1 + 4] : memref<5xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<5xi32> = dense<[1, 2, 3, 4, 5]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<5xi32>
  call @reduce(%arg0) : (memref<5xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<5xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  2,  4,  5,  5]
