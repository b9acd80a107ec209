// An op that is undefined only on paths that are never executed must not be executed speculatively.
// RUN: redcheck check %s --target cuda,vulkan,openmp --emulate | FileCheck %s
// RUN: redcheck check %s --pipeline redcheck-parallel-to-gpu | FileCheck %s

// The first function matches its lowering, but its loops have no iterations for any input.
// CHECK: no well-defined input set runs an iteration
// CHECK: 5 programs{{.*}}: 4 pass, 1 inconclusive

func.func @zero_step(%init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %dynamic_zero = func.call @get_zero() : () -> index
  %total = scf.parallel (%i) = (%c0) to (%dynamic_zero) step (%c1) init (%init) -> i32 {
    %zero = arith.constant 0 : i32
    %row = scf.parallel (%j) = (%c0) to (%c9) step (%dynamic_zero) init (%zero) -> i32 {
      scf.reduce(%init : i32) {
      ^bb0(%x: i32, %y: i32):
        %sum = arith.addi %x, %y : i32
        scf.reduce.return %sum : i32
      }
    }
    scf.reduce(%row : i32) {
    ^bb0(%x: i32, %y: i32):
      %sum = arith.addi %x, %y : i32
      scf.reduce.return %sum : i32
    }
  }
  return %total : i32
}
func.func private @get_zero() -> index {
  %zero = arith.constant 0 : index
  return %zero : index
}

// -----

func.func @poison_bound(%n: index, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.subi %n, %c1 overflow<nuw> : index
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %init) -> i32 {
    %row = scf.for %j = %c0 to %last step %c1 iter_args(%sum = %outer) -> i32 {
      %next = arith.addi %sum, %init : i32
      scf.yield %next : i32
    }
    scf.yield %row : i32
  }
  return %total : i32
}

// -----

func.func @division_in_bound(%n: index, %init: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%init) -> index {
    %min = affine.min affine_map<()[s0] -> (64 floordiv s0, 5)>()[%n]
    scf.reduce(%min : index) {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }
  }
  return %total : index
}

// -----

func.func @branch_on_poison(%n: index, %init: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.subi %n, %c1 overflow<nuw> : index
  %is_single = arith.cmpi eq, %last, %c0 : index
  %total = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%init) -> index {
    %term = scf.if %is_single -> index {
      %square = arith.muli %init, %init : index
      scf.yield %square : index
    } else {
      scf.yield %n : index
    }
    scf.reduce(%term : index) {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }
  }
  return %total : index
}

// -----

// The sum of the loop range and the step overflows the index type.
func.func @large_step(%init: i64) -> i64 {
  %lower = arith.constant -9223372036854775807 : index
  %upper = arith.constant 4611686018427387904 : index
  %step = arith.constant 6917529027641081856 : index
  %total = scf.parallel (%i) = (%lower) to (%upper) step (%step) init (%init) -> i64 {
    %term = arith.index_cast %i : index to i64
    scf.reduce(%term : i64) {
    ^bb0(%x: i64, %y: i64):
      %sum = arith.xori %x, %y : i64
      scf.reduce.return %sum : i64
    }
  }
  return %total : i64
}
