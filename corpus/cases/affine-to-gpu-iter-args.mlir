// redcheck-case: 2
// expect: 19=crash
// failing-pass: convert-affine-for-to-gpu
// signature: affine.for; crash
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=0 gpu-thread-dims=1}))
// @main gives: 28
// cause: loop is erased while its iter_args are used
// report: https://github.com/llvm/llvm-project/issues/185073

func.func @main() -> (i32) {
  %k0 = arith.constant 0 : i32
  %r = affine.for %i = 0 to 8 iter_args(%s = %k0) -> (i32) {
    %v = arith.index_cast %i : index to i32
    %s1 = arith.addi %s, %v : i32
    affine.yield %s1 : i32
  }
  return %r : i32
}
