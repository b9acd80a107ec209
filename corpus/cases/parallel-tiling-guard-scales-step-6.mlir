// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-tiling
// signature: adds arith.andi; multi-dimensional-loop; non-dividing-step; non-unit-step; option no-min-max-bounds; scf-branch; scf.parallel; wrong-result
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=3 no-min-max-bounds=true}))
// entry: reduce
// input: [dense<[1, 2, 3]> : tensor<3xi32>, 1 : i32]
// observed: argument 0[2]: expected 1, got 3
// cause: the in-bounds guard multiplies the inner index by the step again, so valid iterations are skipped
// where: tileParallelLoop (ParallelLoopTiling.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-13147

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=3 no-min-max-bounds=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c3, %c2) step (%c2, %c1) {
    %0 = arith.addi %arg3, %arg2 : index
    %1 = arith.addi %arg3, %arg2 : index
    %2 = arith.cmpi ult, %1, %c3 : index
    scf.if %2 {
      memref.store %arg1, %arg0[%0] : memref<3xi32>
    }
    scf.reduce 
  }
  return
}

memref.global "private" @main_arg0 : memref<3xi32> = dense<[1, 2, 3]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<3xi32>
  %arg1 = arith.constant 1 : i32
  call @reduce(%arg0, %arg1) : (memref<3xi32>, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  1,  1]
