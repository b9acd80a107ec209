// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; deep-loop-nest; loop-nest; sibling-loops; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))
// entry: reduce
// input: [dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>]
// observed: argument 0[1, 0]: expected 0, got 1
// cause: dependence components count from the outermost loop, but are read as if they began at the inner nest
// where: sinkSequentialLoops (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-11003-case-4157

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{compute-tolerance=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<3x2xi32>) {
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
    }
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 2 {
        affine.for %arg4 = 0 to 2 {
          %0 = arith.index_cast %arg4 : index to i32
          affine.store %0, %arg0[%arg3 + %arg4, %arg2] : memref<3x2xi32>
        }
      }
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<3x2xi32> = dense<[[1, 2], [3, 4], [5, 6]]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<3x2xi32>
  call @reduce(%arg0) : (memref<3x2xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<3x2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK{LITERAL}: [[0,   0],
// CHECK-NEXT: [0,   0],
// CHECK-NEXT: [1,   1]]
