// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; memref.atomic_rmw; sibling-loops; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, dense<[1]> : tensor<1xi32>]
// observed: argument 1[0]: expected 3, got 5
// cause: the guard against rerunning a loop sees only affine accesses, so atomics and calls are repeated
// where: hasCyclicDependence (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-31621

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<1xi32>
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    %1 = memref.atomic_rmw addi %0, %arg1[%c0] : (i32, memref<1xi32>) -> i32
  }
  return
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[1]>
memref.global "private" @main_arg1 : memref<1xi32> = dense<[1]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = memref.get_global @main_arg1 : memref<1xi32>
  call @reduce(%arg0, %arg1) : (memref<1xi32>, memref<1xi32>) -> ()
  %arg1_any = memref.cast %arg1 : memref<1xi32> to memref<*xi32>
  call @printMemrefI32(%arg1_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [3]
