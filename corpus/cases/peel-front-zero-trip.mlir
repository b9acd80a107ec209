// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-for-loop-peeling
// signature: empty-range; option peel-front; scf.for; variable-bound; wrong-result
// pipeline: builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))
// @main gives: 100
// cause: first iteration is peeled without checking it exists
// report: https://github.com/llvm/llvm-project/issues/223232

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %k100 = arith.constant 100 : i32
  %A = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    affine.store %v, %A[%i] : memref<8xi32>
  }
  %n_box = memref.alloca() : memref<index>
  memref.store %c0, %n_box[] : memref<index>
  %n = memref.load %n_box[] : memref<index>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %k100) -> (i32) {
    %v = memref.load %A[%i] : memref<8xi32>
    %s1 = arith.addi %s, %v : i32
    scf.yield %s1 : i32
  }
  return %r : i32
}
