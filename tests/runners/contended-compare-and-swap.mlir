// Compare-and-swap loops give the correct result when lanes in lockstep contend for one address.
// RUN: redcheck run %s --target vulkan --emulate | FileCheck %s
// RUN: redcheck run %s --target cuda --emulate | FileCheck %s

// CHECK: 2021
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %init = arith.constant 5 : i32
  %buffer = memref.alloc() : memref<1xi32>
  memref.store %init, %buffer[%c0] : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = arith.index_cast %tx : index to i32
    %old = memref.generic_atomic_rmw %buffer[%c0] : memref<1xi32> {
    ^bb0(%sum: i32):
      %next = arith.addi %sum, %x : i32
      memref.atomic_yield %next : i32
    }
    gpu.terminator
  }
  %r = memref.load %buffer[%c0] : memref<1xi32>
  return %r : i32
}
