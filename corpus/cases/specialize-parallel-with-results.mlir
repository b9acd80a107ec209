// redcheck-case: 2
// expect: 19=crash
// failing-pass: scf-parallel-loop-specialization
// signature: affine-min-max; crash; scf.parallel; variable-bound
// crash-signature: use after erase of a result of scf.parallel
// target: interp
// pipeline: builtin.module(func.func(scf-parallel-loop-specialization))
// entry: reduce
// input: [1 : i32, 1 : i32]
// observed: the pass erases a result of scf.parallel that is still used
// cause: the scf.parallel is cloned into an scf.if without results, then erased while its results are still used
// where: specializeParallelLoopForUnrolling (LoopSpecialization.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-914

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-parallel-loop-specialization))'

func.func @reduce(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = affine.min affine_map<() -> (0, 0)>()
  %1 = scf.parallel (%arg2) = (%c0) to (%0) step (%c1) init (%arg0) -> i32 {
    scf.reduce(%arg1 : i32) {
    ^bb0(%arg3: i32, %arg4: i32):
      scf.reduce.return %arg3 : i32
    }
  }
  return %1 : i32
}
