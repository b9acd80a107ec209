// redcheck-case: 2
// expect: 19=pass 22=miscompile
// failing-pass: scf-for-loop-peeling
// signature: empty-range; option peel-front; scf.for; variable-step; wrong-result
// target: interp
// pipeline: builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))
// entry: reduce
// input: [1 : i32, 1 : index, 2 : i32]
// observed: result 0: expected 1, got 2
// cause: the first iteration is peeled off and run without checking that the loop runs at all
// where: peelForLoopFirstIteration (LoopSpecialization.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-15606

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: i32, %arg1: index, %arg2: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg3 = %c0 to %c0 step %arg1 iter_args(%arg4 = %arg0) -> (i32) {
    scf.yield %arg2 : i32
  }
  return %0 : i32
}

func.func @main() {
  %arg0 = arith.constant 1 : i32
  %arg1 = arith.constant 1 : index
  %arg2 = arith.constant 2 : i32
  %result = call @reduce(%arg0, %arg1, %arg2) : (i32, index, i32) -> (i32)
  vector.print %result : i32
  return
}

// CHECK: 1
