// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll-jam
// signature: affine.for; conversion; f32; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=3}))
// entry: reduce
// input: [1.0 : f32]
// observed: result 0: expected 2.0, got 0.0
// cause: iter_args that are not known reductions are still split into separate chains, and only the first is kept
// where: loopUnrollJamByFactor (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-15915

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=3}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: f32) -> f32 {
  %0 = affine.for %arg1 = 0 to 3 iter_args(%arg2 = %arg0) -> (f32) {
    %1 = arith.index_cast %arg1 : index to i32
    %2 = arith.sitofp %1 : i32 to f32
    affine.yield %2 : f32
  }
  return %0 : f32
}

func.func @main() {
  %arg0 = arith.constant 1.0 : f32
  %result = call @reduce(%arg0) : (f32) -> (f32)
  vector.print %result : f32
  return
}

// CHECK: 2
