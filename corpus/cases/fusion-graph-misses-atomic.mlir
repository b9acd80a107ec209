// redcheck-case: 2
// expect: 21=pass 22=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; memref.atomic_rmw; sibling-loops; single-iteration; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [-404 : i32, 1 : i32, dense<[4]> : tensor<1xi32>]
// observed: argument 2[0]: expected -403, got 1
// cause: only plain loads and stores are handled, so memref.atomic_rmw hits an unreachable and gets no edge
// where: getMemRef, called by mayDependence (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-1-case-1453

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg3 = 0 to 1 {
    affine.store %arg1, %arg2[%arg3] : memref<1xi32>
  }
  affine.for %arg3 = 0 to 1 {
    %0 = memref.atomic_rmw addi %arg0, %arg2[%c0] : (i32, memref<1xi32>) -> i32
  }
  affine.for %arg3 = 0 to 1 {
    %0 = affine.load %arg2[0] : memref<1xi32>
  }
  return
}

memref.global "private" @main_arg2 : memref<1xi32> = dense<[4]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = arith.constant -404 : i32
  %arg1 = arith.constant 1 : i32
  %arg2 = memref.get_global @main_arg2 : memref<1xi32>
  call @reduce(%arg0, %arg1, %arg2) : (i32, i32, memref<1xi32>) -> ()
  %arg2_any = memref.cast %arg2 : memref<1xi32> to memref<*xi32>
  call @printMemrefI32(%arg2_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [-403]
