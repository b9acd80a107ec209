// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-loop-coalescing
// signature: crash; index-iter-arg; loop-nest; scf.for; yields-induction-variable
// crash-signature: use after erase of a region argument of scf.for
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: [0 : index]
// observed: the pass erases a region argument of scf.for that is still used
// cause: a yielded inner induction variable is saved before inlining and used after it is destroyed
// where: coalesceLoops (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-7472

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

func.func @reduce(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_1 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1_2 = arith.constant 1 : index
  %c0_3 = arith.constant 0 : index
  %c0_4 = arith.constant 0 : index
  %c1_5 = arith.constant 1 : index
  %c0_6 = arith.constant 0 : index
  %c0_7 = arith.constant 0 : index
  %c1_8 = arith.constant 1 : index
  %0 = scf.for %arg1 = %c0_1 to %c2 step %c1_2 iter_args(%arg2 = %arg0) -> (index) {
    %1 = scf.for %arg3 = %c0 to %c0_0 step %c1 iter_args(%arg4 = %arg2) -> (index) {
      scf.yield %arg3 : index
    }
    scf.yield %1 : index
  }
  return
}
