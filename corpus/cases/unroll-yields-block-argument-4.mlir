// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll
// signature: affine.for; loop-nest; scf.for; wrong-result; yields-induction-variable
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=2 unroll-full-threshold=2}))
// entry: reduce
// input: [0 : index]
// observed: result 0: expected 1, got 0
// cause: a yielded iter_arg or induction variable is not remapped, so every copy yields what the first one did
// where: generateUnrolledLoop (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-13001-case-7111

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2 unroll-full-threshold=2}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (index) {
    scf.for %arg3 = %c0 to %c2 step %c1 {
    }
    affine.yield %arg1 : index
  }
  return %0 : index
}

func.func @main() {
  %arg0 = arith.constant 0 : index
  %result = call @reduce(%arg0) : (index) -> (index)
  vector.print %result : index
  return
}

// CHECK: 1
