// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-tiling
// signature: adds arith.andi; adds arith.cmpi; nonzero-lower-bound; option no-min-max-bounds; scf.parallel; single-iteration; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2 no-min-max-bounds=true}))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, 2 : i32]
// observed: argument 0[0]: expected 2, got 1
// cause: the in-bounds guard compares as unsigned, so iterations with a negative index are skipped
// where: tileParallelLoop (ParallelLoopTiling.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-17429

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2 no-min-max-bounds=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<1xi32>, %arg1: i32) {
  %c-1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2) = (%c-1) to (%c0) step (%c1) {
    %c0_0 = arith.constant 0 : index
    memref.store %arg1, %arg0[%c0_0] : memref<1xi32>
    scf.reduce 
  }
  return
}

memref.global "private" @main_arg0 : memref<1xi32> = dense<[1]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<1xi32>
  %arg1 = arith.constant 2 : i32
  call @reduce(%arg0, %arg1) : (memref<1xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<1xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [2]
