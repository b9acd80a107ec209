// redcheck-case: 2
// expect: 19=pass 20=rejected
// pipeline: builtin.module(func.func(gpu-map-parallel-loops,convert-parallel-loops-to-gpu))
// @main gives: 148
// cause: outermost loop is erased while its result is used

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %A = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<8xi32>
  }
  %res = scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%k0) -> i32 {
    %v = memref.load %A[%i] : memref<8xi32>
    scf.reduce(%v : i32) {
    ^bb0(%l: i32, %r: i32):
      %o = arith.addi %l, %r : i32
      scf.reduce.return %o : i32
    }
  }
  return %res : i32
}
