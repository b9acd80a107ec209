// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-tiling
// signature: adds arith.andi; adds arith.cmpi; non-unit-step; option no-min-max-bounds; scf.parallel; store; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2 no-min-max-bounds=true}))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 1 : i32, 4 : index]
// observed: argument 0[2]: expected 1, got 3
// cause: the in-bounds guard multiplies the inner index by the step again, so valid iterations are skipped
// where: tileParallelLoop (ParallelLoopTiling.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1145

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2 no-min-max-bounds=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3xi32>, %arg1: i32, %arg2: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%arg3) = (%c0) to (%arg2) step (%c2) {
    memref.store %arg1, %arg0[%arg3] : memref<3xi32>
    scf.reduce 
  }
  return
}

memref.global "private" @main_arg0 : memref<3xi32> = dense<[1, 2, 3]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<3xi32>
  %arg1 = arith.constant 1 : i32
  %arg2 = arith.constant 4 : index
  call @reduce(%arg0, %arg1, %arg2) : (memref<3xi32>, i32, index) -> ()
  %arg0_any = memref.cast %arg0 : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  2,  1]
