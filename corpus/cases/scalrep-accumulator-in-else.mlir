// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-scalrep
// signature: affine.if; wrong-result
// pipeline: builtin.module(func.func(affine-scalrep))
// @main gives: 61
// cause: else branch is given the then branch's domain (addAffineIfOpDomain)

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<6xi32>
  scf.for %i = %c0 to %c6 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<6xi32>
  }
  %acc = memref.alloc() : memref<1xi32>
  affine.store %k0, %acc[0] : memref<1xi32>
  affine.for %i = 0 to 6 {
    affine.if affine_set<(d0) : (d0 - 10 >= 0)>(%i) {
    } else {
      %v = affine.load %A[%i] : memref<6xi32>
      %s = affine.load %acc[0] : memref<1xi32>
      %s1 = arith.addi %s, %v : i32
      affine.store %s1, %acc[0] : memref<1xi32>
    }
  }
  %r = affine.load %acc[0] : memref<1xi32>
  return %r : i32
}
