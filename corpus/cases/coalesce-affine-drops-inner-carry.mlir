// redcheck-case: 2
// expect: 19=crash 22=miscompile
// failing-pass: affine-loop-coalescing
// signature: affine.for; loop-nest; wrong-result
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// @main gives: 6
// cause: inner iter_arg is replaced by its init value
// report: https://github.com/llvm/llvm-project/issues/216494

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %k0 = arith.constant 0 : i32
  %out = memref.alloc() : memref<3xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    memref.store %k0, %out[%i] : memref<3xi32>
  }
  affine.for %i = 0 to 3 {
    %row = affine.for %j = 0 to 4 iter_args(%t = %k0) -> (i32) {
      %x = arith.index_cast %j : index to i32
      %t1 = arith.addi %t, %x : i32
      memref.store %t1, %out[%i] : memref<3xi32>
      affine.yield %t1 : i32
    }
  }
  %r = affine.load %out[2] : memref<3xi32>
  return %r : i32
}
