// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-invariant-code-motion
// signature: affine.for; division; empty-range; undefined-behaviour
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// @main gives: 9
// cause: tests isMemoryEffectFree, not speculatability

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %k9 = arith.constant 9 : i32
  %k12 = arith.constant 12 : i32
  %n_box = memref.alloca() : memref<index>
  memref.store %c0, %n_box[] : memref<index>
  %n = memref.load %n_box[] : memref<index>
  %w_box = memref.alloca() : memref<i32>
  memref.store %k12, %w_box[] : memref<i32>
  %w = memref.load %w_box[] : memref<i32>
  %count = arith.index_cast %n : index to i32
  %r = affine.for %i = 0 to %n iter_args(%s = %k9) -> (i32) {
    %share = arith.divsi %w, %count : i32
    %s1 = arith.addi %s, %share : i32
    affine.yield %s1 : i32
  }
  return %r : i32
}
