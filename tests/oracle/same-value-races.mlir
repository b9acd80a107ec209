// A write that does not change the stored value is still a data race if another order gives a
// different result.
// RUN: %expect_exit 3 redcheck check %s | FileCheck %s

// CHECK: ill-defined: a read by memref.load {{.*}} races with a write by memref.atomic_rmw
func.func @atomic(%buffer: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  memref.store %zero, %buffer[%c0] : memref<2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %first = arith.cmpi eq, %t, %c0 : index
    scf.if %first {
      %x = memref.load %buffer[%c0] : memref<2xi32>
      memref.store %x, %buffer[%c1] : memref<2xi32>
    }
    %old = memref.atomic_rmw ori %one, %buffer[%c0] : (i32, memref<2xi32>) -> i32
    gpu.terminator
  }
  return
}

// -----

// CHECK: ill-defined: a read by memref.load {{.*}} races with a write by memref.store
func.func @read_before(%buffer: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  memref.store %zero, %buffer[%c0] : memref<2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %first = arith.cmpi eq, %t, %c0 : index
    scf.if %first {
      %x = memref.load %buffer[%c0] : memref<2xi32>
      memref.store %x, %buffer[%c1] : memref<2xi32>
    }
    memref.store %one, %buffer[%c0] : memref<2xi32>
    %reloaded = memref.load %buffer[%c0] : memref<2xi32>
    gpu.terminator
  }
  return
}

// -----

// CHECK: ill-defined: a write by memref.store {{.*}} races with a write by memref.store
func.func @changed_after(%buffer: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  memref.store %zero, %buffer[%c0] : memref<2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    memref.store %one, %buffer[%c0] : memref<2xi32>
    %second = arith.cmpi eq, %t, %c1 : index
    scf.if %second {
      memref.store %zero, %buffer[%c0] : memref<2xi32>
    }
    gpu.terminator
  }
  return
}

// -----

// CHECK: 1 pass, 3 inconclusive
func.func @read_back(%buffer: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  memref.store %zero, %buffer[%c0] : memref<2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    memref.store %one, %buffer[%c0] : memref<2xi32>
    %x = memref.load %buffer[%c0] : memref<2xi32>
    memref.store %x, %buffer[%c1] : memref<2xi32>
    gpu.terminator
  }
  return
}
