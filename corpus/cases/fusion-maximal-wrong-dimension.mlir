// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; loop-nest; sibling-loops; single-iteration; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [1 : i32, dense<[[1, 2, 3]]> : tensor<1x3xi32>]
// observed: argument 1[0, 2]: expected 1, got 3
// cause: destination loops are matched to source loops by position, so a partial slice passes as the whole producer
// where: ComputationSliceState::isMaximal (Analysis/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-1-case-543

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: memref<1x3xi32>) {
  affine.for %arg2 = 0 to 1 {
    affine.for %arg3 = 0 to 3 {
      affine.store %arg0, %arg1[%arg2, %arg3] : memref<1x3xi32>
    }
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.vector_load %arg1[0, %arg2] : memref<1x3xi32>, vector<2xi32>
  }
  return
}

memref.global "private" @main_arg1 : memref<1x3xi32> = dense<[[1, 2, 3]]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = memref.get_global @main_arg1 : memref<1x3xi32>
  call @reduce(%arg0, %arg1) : (i32, memref<1x3xi32>) -> ()
  %arg1_any = memref.cast %arg1 : memref<1x3xi32> to memref<*xi32>
  call @printMemrefI32(%arg1_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[1,   1,   1]]
