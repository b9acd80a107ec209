// redcheck-case: 2
// expect: 22=miscompile
// failing-pass: int-range-optimizations
// signature: arith.subi; integer-induction-variable; scf.for; store; unsigned-loop; variable-bound; wrong-result
// target: interp
// pipeline: builtin.module(int-range-optimizations)
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>, 2 : i32, 2147483647 : i32]
// observed: argument 0[0]: expected 2, got 1
// cause: the induction variable's range is computed from signed bounds even when the scf.for is unsigned
// where: IntegerRangeAnalysis::visitNonControlFlowArguments (IntegerRangeAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11001-case-7011

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>, %arg1: i32, %arg2: i32) {
  %c-2147483647_i32 = arith.constant -2147483647 : i32
  %c1_i32 = arith.constant 1 : i32
  scf.for unsigned %arg3 = %arg2 to %c-2147483647_i32 step %c1_i32  : i32 {
    %0 = arith.subi %arg3, %arg2 : i32
    %1 = arith.index_castui %0 : i32 to index
    memref.store %arg1, %arg0[%1] : memref<2xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  %arg1 = arith.constant 2 : i32
  %arg2 = arith.constant 2147483647 : i32
  call @reduce(%arg0, %arg1, %arg2) : (memref<2xi32>, i32, i32) -> ()
  %arg0_any = memref.cast %arg0 : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [2,  2]
