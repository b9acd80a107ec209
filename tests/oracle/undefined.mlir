// Each function has undefined behaviour, exceeds a limit or is unsupported. The reason is reported.
// RUN: %expect_exit 3 redcheck check %s | FileCheck %s

// CHECK-DAG: @out_of_bounds: {{.*}} memref.load at [[#@LINE+4]]:8: subscript 4 is out of bounds for size 4
func.func @out_of_bounds() {
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<4xi32>
  %x = memref.load %m[%c4] : memref<4xi32>
  return
}

// CHECK-DAG: @use_after_free: {{.*}} freed
func.func @use_after_free() {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  %x = memref.load %m[] : memref<i32>
  return
}

// CHECK-DAG: @double_free: {{.*}} already freed
func.func @double_free() {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  memref.dealloc %m : memref<i32>
  return
}

// CHECK-DAG: @escaped_alloca: {{.*}} freed
func.func @escaped_alloca() {
  %m = memref.alloca_scope -> memref<i32> {
    %inner = memref.alloca() : memref<i32>
    memref.alloca_scope.return %inner : memref<i32>
  }
  %x = memref.load %m[] : memref<i32>
  return
}

// CHECK-DAG: @constant_global: {{.*}} store to a constant global
memref.global "private" constant @table : memref<i32> = dense<1>
func.func @constant_global(%x: i32) {
  %m = memref.get_global @table : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return
}

// CHECK-DAG: @invalid_cast: {{.*}} the memref is not a memref<3xi8>
func.func @invalid_cast(%m: memref<2xi8>) {
  %any = memref.cast %m : memref<2xi8> to memref<?xi8>
  %wrong = memref.cast %any : memref<?xi8> to memref<3xi8>
  return
}

// CHECK-DAG: @division_by_zero: {{.*}} division by zero
func.func @division_by_zero(%x: i32) {
  %zero = arith.subi %x, %x : i32
  %r = arith.remui %x, %zero : i32
  return
}

// CHECK-DAG: @division_overflow: {{.*}} division overflows
func.func @division_overflow() {
  %min = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %r = arith.divsi %min, %minus : i8
  return
}

// CHECK-DAG: @zero_step: {{.*}} the step 0 is not positive
func.func @zero_step(%n: index) {
  %zero = arith.subi %n, %n : index
  scf.for %i = %zero to %n step %zero {}
  return
}

// CHECK-DAG: @induction_variable_overflow: {{.*}} the induction variable overflows
func.func @induction_variable_overflow() {
  %c100 = arith.constant 100 : i8
  %c127 = arith.constant 127 : i8
  scf.for %i = %c100 to %c127 step %c100 : i8 {}
  return
}

// CHECK-DAG: @branch_on_poison: {{.*}} a branch depends on poison
func.func @branch_on_poison() {
  %m = memref.alloca() : memref<i1>
  %x = memref.load %m[] : memref<i1>
  scf.if %x {}
  return
}

// CHECK-DAG: @racing_iterations: {{.*}} races with
func.func @racing_iterations(%m: memref<index>) {
  scf.forall (%i) in (2) {
    memref.store %i, %m[] : memref<index>
  }
  return
}

// CHECK-DAG: @infinite_loop: exceeded the step limit
func.func @infinite_loop() {
  cf.br ^loop
^loop:
  %m = memref.alloc() : memref<1000000xi8>
  memref.dealloc %m : memref<1000000xi8>
  cf.br ^loop
}

// CHECK-DAG: @huge_allocation: exceeded the memory limit of 1024 MiB
func.func @huge_allocation() {
  %m = memref.alloc() : memref<1000000000xi64>
  return
}

// CHECK-DAG: @huge_argument: its arguments exceed the limit of 256 MiB
func.func @huge_argument(%m: memref<100000x100000xf32>) { return }

// CHECK-DAG: @recursive: {{.*}} unsupported recursive call to @recursive
func.func @recursive() {
  call @recursive() : () -> ()
  return
}

// CHECK-DAG: @unsupported_type: {{.*}} the interpreter does not support type i7
func.func @unsupported_type(%x: i7) { return }

// CHECK-DAG: @unregistered_op: acme.frobnicate at {{.*}} does not support this op
func.func @unregistered_op() {
  "acme.frobnicate"() : () -> ()
  return
}
