// Lavapipe silently exits loops that exceed its iteration limit. That is not attributed to the
// compiler.
// RUN: %expect_exit 3 redcheck check %s --target vulkan --emulate | FileCheck %s

// CHECK:      unsupported on vulkan
// CHECK-NEXT: lavapipe ends loops after 65535 iterations
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c70000 = arith.constant 70000 : index
  %three = arith.constant 3 : i32
  %buffer = memref.alloc() : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %power = scf.for %i = %c0 to %c70000 step %c1 iter_args(%product = %three) -> i32 {
      %next = arith.muli %product, %three : i32
      scf.yield %next : i32
    }
    memref.store %power, %buffer[%c0] : memref<1xi32>
    gpu.terminator
  }
  %r = memref.load %buffer[%c0] : memref<1xi32>
  return %r : i32
}
