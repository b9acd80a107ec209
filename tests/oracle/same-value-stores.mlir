// Stores of the same value by all threads are not a data race under any schedule.
// RUN: redcheck check %s --target interp,cuda --emulate | grep ': 1 pass'

func.func @all_store(%x: i32, %out: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    memref.store %x, %out[%c0] : memref<1xi32>
    gpu.terminator
  }
  return
}
