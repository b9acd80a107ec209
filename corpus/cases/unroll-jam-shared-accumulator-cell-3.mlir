// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll-jam
// signature: affine.for; loop-nest; non-unit-step; nonzero-lower-bound; store; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// entry: reduce
// input: [dense<[1, 2, 3, 4, 5]> : tensor<5xi32>]
// observed: argument 0[2]: expected 5, got 4
// cause: iterations of the outer loop are interleaved without any check of memory dependences
// where: loopUnrollJamByFactor (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-8726

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<5xi32>) {
  affine.for %arg1 = 2 to 6 step 2 {
    affine.for %arg2 = 0 to 5 {
      %0 = affine.load %arg0[%arg2] : memref<5xi32>
      affine.store %0, %arg0[%arg1] : memref<5xi32>
    }
  }
  return
}

memref.global "private" @main_arg0 : memref<5xi32> = dense<[1, 2, 3, 4, 5]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<5xi32>
  call @reduce(%arg0) : (memref<5xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<5xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  2,  5,  4,  4]
