// redcheck-case: 2
// expect: 21=invalid-ir
// failing-pass: convert-parallel-loops-to-gpu
// signature: diagnostic: dimensional operand cannot be used as a symbol
// target: interp
// pipeline: builtin.module(func.func(convert-parallel-loops-to-gpu))
// entry: reduce
// input: []
// observed: dimensional operand cannot be used as a symbol
// cause: the lower bound is passed to affine.apply as a symbol even when it is an affine.for induction variable
// where: processParallelLoop (SCFToGPU.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-2-case-15488

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(convert-parallel-loops-to-gpu))'

func.func @reduce() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %arg0 = 0 to 0 {
    scf.parallel (%arg1) = (%arg0) to (%c0) step (%c1) {
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  }
  return
}
