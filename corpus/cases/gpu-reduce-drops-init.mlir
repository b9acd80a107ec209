// redcheck-case: 2
// expect: 19=pass 20=miscompile
// failing-pass: convert-parallel-loops-to-gpu
// signature: loop-nest; scf.parallel; single-iteration; wrong-result
// pipeline: builtin.module(func.func(gpu-map-parallel-loops,convert-parallel-loops-to-gpu))
// @main gives: 248
// cause: scf.reduce becomes gpu.all_reduce and the init value is dropped

func.func @main() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %k100 = arith.constant 100 : i32
  %A = memref.alloc() : memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = arith.index_cast %i : index to i32
    %sq = arith.muli %x, %x : i32
    %v = arith.addi %sq, %k1 : i32
    memref.store %v, %A[%i] : memref<8xi32>
  }
  %out = memref.alloc() : memref<1xi32>
  affine.store %k0, %out[0] : memref<1xi32>
  scf.parallel (%b) = (%c0) to (%c1) step (%c1) {
    %sum = scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%k100) -> i32 {
      %v = memref.load %A[%i] : memref<8xi32>
      scf.reduce(%v : i32) {
      ^bb0(%l: i32, %r: i32):
        %o = arith.addi %l, %r : i32
        scf.reduce.return %o : i32
      }
    }
    memref.store %sum, %out[%b] : memref<1xi32>
    scf.reduce
  }
  %res = memref.load %out[%c0] : memref<1xi32>
  return %res : i32
}
