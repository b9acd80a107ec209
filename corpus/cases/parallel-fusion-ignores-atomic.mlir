// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-fusion
// signature: data-race; memref.atomic_rmw; scf.parallel; sibling-loops
// pipeline: builtin.module(func.func(scf-parallel-loop-fusion))
// @main gives: 366
// cause: only memref.load and memref.store are examined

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
  scf.parallel (%i) = (%c0) to (%c6) step (%c1) {
    %v = memref.load %A[%i] : memref<6xi32>
    %old = memref.atomic_rmw addi %v, %acc[%c0] : (i32, memref<1xi32>) -> i32
    scf.reduce
  }
  %res = scf.parallel (%i) = (%c0) to (%c6) step (%c1) init (%k0) -> i32 {
    %t = memref.load %acc[%c0] : memref<1xi32>
    scf.reduce(%t : i32) {
    ^bb0(%l: i32, %r: i32):
      %o = arith.addi %l, %r : i32
      scf.reduce.return %o : i32
    }
  }
  return %res : i32
}
