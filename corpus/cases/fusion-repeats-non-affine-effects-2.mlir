// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; func.call; loop-nest; sibling-loops; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, dense<[1]> : tensor<1xi32>]
// observed: argument 1[0]: expected 3, got 5
// cause: the guard against rerunning a loop sees only affine accesses, so atomics and calls are repeated
// where: hasCyclicDependence (LoopAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-24776

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg2 = 0 to 2 {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<1xi32>
      %c0_i32_0 = arith.constant 0 : i32
    }
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    func.call @add_i32_into_1(%0, %arg1, %c0) : (i32, memref<1xi32>, index) -> ()
  }
  return
}
func.func private @add_i32_into_1(%arg0: i32, %arg1: memref<1xi32>, %arg2: index) {
  %0 = memref.load %arg1[%arg2] : memref<1xi32>
  %1 = arith.addi %0, %arg0 : i32
  memref.store %1, %arg1[%arg2] : memref<1xi32>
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
