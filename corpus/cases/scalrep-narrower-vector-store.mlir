// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: affine-scalrep
// signature: vector-access; wrong-result
// pipeline: builtin.module(func.func(affine-scalrep))
// @main gives: 37
// cause: a narrower vector store is taken to overwrite a wider one
// report: https://github.com/llvm/llvm-project/issues/113687

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %k0 = arith.constant 0 : i32
  %A = memref.alloc() : memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %k0, %A[%i] : memref<4xi32>
  }
  %wide = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %narrow = arith.constant dense<[10, 20]> : vector<2xi32>
  affine.vector_store %wide, %A[0] : memref<4xi32>, vector<4xi32>
  affine.vector_store %narrow, %A[0] : memref<4xi32>, vector<2xi32>
  %r = affine.for %i = 0 to 4 iter_args(%s = %k0) -> (i32) {
    %v = affine.load %A[%i] : memref<4xi32>
    %s1 = arith.addi %s, %v : i32
    affine.yield %s1 : i32
  }
  return %r : i32
}
