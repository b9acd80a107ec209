// redcheck-case: 2
// expect: 19=pass 22=crash
// failing-pass: affine-loop-fusion
// signature: affine.for; allocation; constant-init; crash; scf.for; sibling-loops
// pipeline: builtin.module(func.func(affine-loop-fusion))
// @main gives: 61 44200
// cause: two sibling iter_args loops over one buffer; probably the destination loop is replaced and then still used (not confirmed)

func.func @main() -> (i32, i32) {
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
  %a = affine.for %i = 0 to 6 iter_args(%s = %k0) -> (i32) {
    %v = affine.load %A[%i] : memref<6xi32>
    %s1 = arith.addi %s, %v : i32
    affine.yield %s1 : i32
  }
  %b = affine.for %i = 0 to 6 iter_args(%s = %k1) -> (i32) {
    %v = affine.load %A[%i] : memref<6xi32>
    %s1 = arith.muli %s, %v : i32
    affine.yield %s1 : i32
  }
  return %a, %b : i32, i32
}
