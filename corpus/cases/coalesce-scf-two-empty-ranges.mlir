// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-coalescing
// signature: loop-nest; reversed-range; scf.for; undefined-behaviour; variable-bound
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// @main gives: 0
// cause: two negative trip counts multiply to a positive one (scf)

func.func @main() -> (i32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %n_box = memref.alloca() : memref<index>
  memref.store %c1, %n_box[] : memref<index>
  %n = memref.load %n_box[] : memref<index>
  %r = scf.for %i = %c3 to %n step %c1 iter_args(%s = %k0) -> (i32) {
    %row = scf.for %j = %c4 to %n step %c1 iter_args(%t = %s) -> (i32) {
      %t1 = arith.addi %t, %k1 : i32
      scf.yield %t1 : i32
    }
    scf.yield %row : i32
  }
  return %r : i32
}
