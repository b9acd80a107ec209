// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-tiling
// signature: adds arith.andi; adds arith.cmpi; option no-min-max-bounds; scf.parallel; store; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2 no-min-max-bounds=true}))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 2 : i32]
// observed: argument 0[0]: expected 2, got 1
// cause: the in-bounds guard compares as unsigned, so iterations with a negative index are skipped
// where: tileParallelLoop (ParallelLoopTiling.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13001-case-19079

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2 no-min-max-bounds=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  %0 = arith.addi %c0, %c1 : index
  scf.parallel (%arg2) = (%c-1) to (%0) step (%c1) {
    %1 = arith.addi %arg2, %c1 : index
    memref.store %arg1, %arg0[%1] : memref<2xi32>
    scf.reduce 
  }
  return
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  %arg1 = arith.constant 2 : i32
  call @reduce(%arg0, %arg1) : (memref<2xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [2,  2]
