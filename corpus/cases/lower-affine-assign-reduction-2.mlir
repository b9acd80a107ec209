// redcheck-case: 2
// expect: 19=crash
// failing-pass: lower-affine
// signature: affine.parallel; crash
// crash-signature: libLLVM+B1E < mlir::arith::ConstantOp::build
// target: interp
// pipeline: builtin.module(func.func(lower-affine))
// entry: reduce
// input: [1 : i32]
// observed: the compiler died: Aborted: LLVM ERROR: Failed to infer result type(s):
// cause: an assign reduction has no identity, and a constant is built from the null attribute
// where: AffineParallelLowering::matchAndRewrite (AffineToStandard.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-4-case-7442

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(lower-affine))'

func.func @reduce(%arg0: i32) {
  %0 = affine.parallel (%arg1) = (0) to (3) reduce ("assign") -> (i32) {
    affine.yield %arg0 : i32
  }
  return
}
