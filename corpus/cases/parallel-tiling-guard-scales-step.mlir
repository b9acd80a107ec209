// redcheck-case: 2
// expect: 19=miscompile
// failing-pass: scf-parallel-loop-tiling
// signature: adds arith.andi; adds arith.cmpi; memref.atomic_rmw; non-unit-step; option no-min-max-bounds; scf.parallel; wrong-result
// pipeline: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=4 no-min-max-bounds=true}))
// @main gives: 42
// cause: in-bounds guard multiplies the inner index by the step again
// report: https://github.com/llvm/llvm-project/issues/203693

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c14 = arith.constant 14 : index
  %k0 = arith.constant 0 : i32
  %acc = memref.alloc() : memref<1xi32>
  affine.store %k0, %acc[0] : memref<1xi32>
  scf.parallel (%i) = (%c0) to (%c14) step (%c2) {
    %x = arith.index_cast %i : index to i32
    %old = memref.atomic_rmw addi %x, %acc[%c0] : (i32, memref<1xi32>) -> i32
    scf.reduce
  }
  %r = memref.load %acc[%c0] : memref<1xi32>
  return %r : i32
}
