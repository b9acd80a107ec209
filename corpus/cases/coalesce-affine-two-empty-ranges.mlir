// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-coalescing
// signature: affine.for; loop-nest; reversed-range; undefined-behaviour
// target: interp
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: reduce
// input: []
// observed: undefined behaviour: affine.apply at 2:3: the divisor is not positive
// cause: upper bounds of affine.for are taken as trip counts, so two negative ones multiply to a positive one
// where: coalesceLoops (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-2157

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce() {
  affine.for %arg0 = 0 to -1 {
    affine.for %arg1 = 0 to -1 {
    }
  }
  return
}
