// A non-atomic access races with the atomic ops of other iterations, even if an atomic op of the
// same iteration follows it.
// RUN: %expect_exit 3 redcheck check %s | FileCheck %s

// CHECK: ill-defined: a read by memref.load {{.*}} races with a write by memref.atomic_rmw
func.func @read(%buffer: memref<2xi32>) {
  affine.parallel (%i) = (0) to (2) {
    %c0 = arith.constant 0 : index
    %x = memref.load %buffer[%i] : memref<2xi32>
    %old = memref.atomic_rmw addi %x, %buffer[%c0] : (i32, memref<2xi32>) -> i32
  }
  return
}

// -----

// CHECK: ill-defined: a write by memref.store {{.*}} races with a write by memref.atomic_rmw
func.func @write(%buffer: memref<2xi32>, %x: i32) {
  affine.parallel (%i) = (0) to (2) {
    %c0 = arith.constant 0 : index
    memref.store %x, %buffer[%i] : memref<2xi32>
    %old = memref.atomic_rmw addi %x, %buffer[%c0] : (i32, memref<2xi32>) -> i32
  }
  return
}
