// redcheck-case: 2
// expect: 21=pass 22=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; memref.atomic_rmw; sibling-loops; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>]
// observed: argument 0[0]: expected 7, got 31
// cause: only plain loads and stores are handled, so memref.atomic_rmw hits an unreachable and gets no edge
// where: getMemRef, called by mayDependence (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-23706

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<2xi32>
  }
  affine.for %arg1 = 0 to 2 {
    %0 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
    %1 = vector.reduction <add>, %0 : vector<2xi32> into i32
    %2 = memref.atomic_rmw ori %1, %arg0[%c0] : (i32, memref<2xi32>) -> i32
  }
  return
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  call @reduce(%arg0) : (memref<2xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [7,  2]
