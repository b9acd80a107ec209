// The source program has a misaligned access, which faults on a GPU. That is not attributed to a
// pass.
// RUN: %expect_exit 3 redcheck check %s --target cuda --emulate | grep 'the view is not aligned for its elements'

func.func @misaligned(%out: memref<4xi64>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %bytes = memref.alloc() : memref<64xi8>
  %words = memref.view %bytes[%c4][] : memref<64xi8> to memref<4xi64>
  scf.parallel (%i) = (%c1) to (%c4) step (%c1) {
    %x = arith.index_cast %i : index to i64
    memref.store %x, %words[%i] : memref<4xi64>
    memref.store %x, %out[%i] : memref<4xi64>
  }
  return
}
