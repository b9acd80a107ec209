// redcheck-case: 2
// expect: 19=crash
// failing-pass: affine-loop-unroll
// signature: affine.for; crash; option unroll-up-to-factor
// crash-signature: mlir::affine::loopUnrollByFactor < mlir::detail::OpToOpPassAdaptor::run
// target: interp
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=2 unroll-up-to-factor=true}))
// entry: reduce
// input: []
// observed: the compiler died: Floating point exception
// cause: a trip count of 0 becomes the unroll factor, which is then used as a divisor
// where: loopUnrollUpToFactor (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-2004

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2 unroll-up-to-factor=true}))'

func.func @reduce() {
  affine.for %arg0 = 0 to 0 {
    %c0_i32 = arith.constant 0 : i32
  }
  return
}
