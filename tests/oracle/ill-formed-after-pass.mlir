// Range folding produces a loop with step 0. A later pass that fails on that loop is not reported.
// RUN: %expect_exit 3 redcheck check %s %faults \
// RUN:   --pipeline 'scf-for-loop-range-folding,int-range-optimizations,plant{faults=invalid}' | FileCheck %s
// RUN: %expect_exit 3 redcheck check %s %faults \
// RUN:   --pipeline 'scf-for-loop-range-folding,int-range-optimizations,plant{faults=crash}' | FileCheck %s
// RUN: %expect_exit 3 redcheck check %s %faults \
// RUN:   --pipeline 'plant,scf-for-loop-range-folding,int-range-optimizations,plant{faults=crash}' | FileCheck %s
// RUN: redcheck check %s --pipeline 'scf-for-loop-range-folding,int-range-optimizations,redcheck-parallelize'

// CHECK: the program is ill-formed: a step must be positive
// redcheck-case: 2
// entry: f
// input: [1 : i32, 2 : i32, false]
func.func @f(%init: i32, %x: i32, %runs: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.if %runs -> i32 {
    %sum = scf.for %i = %c0 to %c0 step %c1 iter_args(%before = %init) -> i32 {
      %unused = arith.muli %i, %c0 : index
      %next = arith.addi %before, %x : i32
      scf.yield %next : i32
    }
    scf.yield %sum : i32
  } else {
    %bits = arith.xori %init, %x : i32
    scf.yield %bits : i32
  }
  return %total : i32
}
