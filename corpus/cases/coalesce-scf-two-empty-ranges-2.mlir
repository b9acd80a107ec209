// redcheck-case: 2
// expect: 19=pass 20=miscompile
// failing-pass: affine-loop-coalescing
// signature: loop-nest; reversed-range; scf.for; undefined-behaviour; variable-bound
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: [-1 : index, -1 : index]
// observed: undefined behaviour: affine.delinearize_index at 4:3: the divisor is not positive
// cause: trip counts of scf.for are not clamped at zero, so two negative ones multiply to a positive one
// where: coalesceLoops (SCF/Utils/Utils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-1449

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: index, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg2 = %c0 to %arg0 step %c1 {
    scf.for %arg3 = %c0 to %arg1 step %c1 {
    }
  }
  return
}
