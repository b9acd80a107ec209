// redcheck-case: 2
// expect: 19=miscompile 21=pass
// pipeline: builtin.module(func.func(affine-parallelize))
// @main gives: 57
// cause: dependence depth ignores enclosing affine.parallel
// report: https://github.com/llvm/llvm-project/issues/130812

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<2x6xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c6 step %c1 {
      %row = arith.muli %i, %c6 : index
      %lin = arith.addi %row, %j : index
      %x = arith.index_cast %lin : index to i32
      %v = arith.addi %x, %k1 : i32
      memref.store %v, %A[%i, %j] : memref<2x6xi32>
    }
  }
  %R = memref.alloc() : memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    memref.store %k0, %R[%i] : memref<2xi32>
  }
  affine.parallel (%i) = (0) to (2) {
    affine.for %j = 0 to 6 {
      %v = affine.load %A[%i, %j] : memref<2x6xi32>
      %s = affine.load %R[%i] : memref<2xi32>
      %s1 = arith.addi %s, %v : i32
      affine.store %s1, %R[%i] : memref<2xi32>
    }
  }
  %r = affine.load %R[1] : memref<2xi32>
  return %r : i32
}
