// redcheck-case: 2
// expect: 19=crash
// failing-pass: scf-for-loop-specialization
// signature: affine-min-max; crash; scf.for; variable-bound
// pipeline: builtin.module(func.func(scf-for-loop-specialization))
// @main gives: 18
// cause: scf.for is erased without replacing its results

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    affine.store %v, %A[%i] : memref<8xi32>
  }
  %n_box = memref.alloca() : memref<index>
  memref.store %c6, %n_box[] : memref<index>
  %n = memref.load %n_box[] : memref<index>
  %ub = affine.min affine_map<()[s0] -> (4, s0)>()[%n]
  %r = scf.for %i = %c0 to %ub step %c1 iter_args(%s = %k0) -> (i32) {
    %v = memref.load %A[%i] : memref<8xi32>
    %s1 = arith.addi %s, %v : i32
    scf.yield %s1 : i32
  }
  return %r : i32
}
