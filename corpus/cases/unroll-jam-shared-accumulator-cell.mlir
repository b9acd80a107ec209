// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-loop-unroll-jam
// signature: affine.for; loop-nest; store; wrong-result
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// @main gives: 6 33
// cause: no memory dependence check before jamming
// report: https://github.com/llvm/llvm-project/issues/196554
// note: this may be a breach of the pass's preconditions

func.func @kernel(%A: memref<4x3xi32>, %acc: memref<1xi32>, %out: memref<4xi32>, %zero: i32) {
  affine.for %i = 0 to 4 {
    affine.store %zero, %acc[0] : memref<1xi32>
    affine.for %j = 0 to 3 {
      %v = affine.load %A[%i, %j] : memref<4x3xi32>
      %t = affine.load %acc[0] : memref<1xi32>
      %t1 = arith.addi %t, %v : i32
      affine.store %t1, %acc[0] : memref<1xi32>
    }
    %row = affine.load %acc[0] : memref<1xi32>
    affine.store %row, %out[%i] : memref<4xi32>
  }
  return
}

func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<4x3xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      %row = arith.muli %i, %c3 : index
      %lin = arith.addi %row, %j : index
      %x = arith.index_cast %lin : index to i32
      %v = arith.addi %x, %k1 : i32
      memref.store %v, %A[%i, %j] : memref<4x3xi32>
    }
  }
  %acc = memref.alloc() : memref<1xi32>
  %out = memref.alloc() : memref<4xi32>
  func.call @kernel(%A, %acc, %out, %k0) : (memref<4x3xi32>, memref<1xi32>, memref<4xi32>, i32) -> ()
  %a = memref.load %out[%c0] : memref<4xi32>
  %b = memref.load %out[%c3] : memref<4xi32>
  return %a, %b : i32, i32
}
