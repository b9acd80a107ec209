// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-for-loop-range-folding
// signature: scf.for; undefined-behaviour
// target: interp
// pipeline: builtin.module(func.func(scf-for-loop-range-folding))
// entry: reduce
// input: []
// observed: undefined behaviour: scf.for at 6:3: the step 0 is not positive
// cause: a multiplier is folded into the bounds and step without checking that it is positive
// where: ForLoopRangeFolding::runOnOperation (LoopRangeFolding.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-195

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0_0 = arith.constant 0 : index
  scf.for %arg0 = %c0 to %c2 step %c1 {
    %0 = arith.muli %arg0, %c0_0 : index
  }
  return
}
