// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-tile
// signature: affine.for; arith.muli; loop-nest; store; wrong-result
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// @main gives: 32285032
// cause: legality test lets a distance range spanning both signs through

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %k3 = arith.constant 3 : i32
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
  %acc = memref.alloc() : memref<1xi32>
  affine.store %k0, %acc[0] : memref<1xi32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %v = affine.load %A[%i, %j] : memref<4x4xi32>
      %h = affine.load %acc[0] : memref<1xi32>
      %m = arith.muli %h, %k3 : i32
      %h1 = arith.addi %m, %v : i32
      affine.store %h1, %acc[0] : memref<1xi32>
    }
  }
  %r = affine.load %acc[0] : memref<1xi32>
  return %r : i32
}
