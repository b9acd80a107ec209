// One of 1,000 blocks stores a different value, which is visible only if that block runs last.
// RUN: %expect_exit 1 redcheck check %s %faults --pipeline 'plant{faults=xor-as-or}' | FileCheck %s
// A data race in the source program makes the input ill-defined.
// RUN: sed 's/arith.xori/arith.ori/' %s | %expect_exit 3 redcheck check - | grep 'ill-defined: a write by memref.store'

// CHECK:      miscompile by plant
// CHECK-NEXT: result 0: expected 0, got 1; a write by memref.store at [[#@LINE+11]]:5 races with a write
// CHECK:      schedule: rotated 618
func.func @main() -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000 = arith.constant 1000 : index
  %c617 = arith.constant 617 : index
  %buffer = memref.alloc() : memref<1xi1>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1000, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %isOutlier = arith.cmpi eq, %bx, %c617 : index
    %false = arith.xori %isOutlier, %isOutlier : i1
    memref.store %false, %buffer[%c0] : memref<1xi1>
    gpu.terminator
  }
  %r = memref.load %buffer[%c0] : memref<1xi1>
  return %r : i1
}
