// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine.for; arith.muli; loop-nest; scaled-index; wrong-result
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// @main gives: 131054
// cause: a failed dependence analysis counts as no dependence
// report: https://github.com/llvm/llvm-project/issues/210585

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %A = memref.alloc() : memref<4x4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      %row = arith.muli %i, %c4 : index
      %lin = arith.addi %row, %j : index
      %x = arith.index_cast %lin : index to i32
      %v = arith.addi %x, %k1 : i32
      memref.store %v, %A[%i, %j] : memref<4x4xi32>
    }
  }
  %acc = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %k0, %acc[%i] : memref<8xi32>
  }
  %p_box = memref.alloca() : memref<index>
  memref.store %c2, %p_box[] : memref<index>
  %p = memref.load %p_box[] : memref<index>
  %q_box = memref.alloca() : memref<index>
  memref.store %c3, %q_box[] : memref<index>
  %q = memref.load %q_box[] : memref<index>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %v = affine.load %A[%i, %j] : memref<4x4xi32>
      %h = affine.load %acc[symbol(%p) * symbol(%q)] : memref<8xi32>
      %m = arith.muli %h, %k2 : i32
      %h1 = arith.addi %m, %v : i32
      affine.store %h1, %acc[symbol(%p) * symbol(%q)] : memref<8xi32>
    }
  }
  %r = affine.load %acc[6] : memref<8xi32>
  return %r : i32
}
