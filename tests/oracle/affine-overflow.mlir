// redcheck-case: 2
// entry: reduce
// input: [1 : i32, 2 : i32, 4 : index]

// Peeling subtracts this lower bound in an affine expression. An intermediate value overflows, but
// the final result is correct.
// RUN: redcheck check %s --pipeline scf-for-loop-peeling | grep '1 changed.*: 1 pass'

// In the source program, an affine expression that overflows yields poison.
// RUN: echo 'func.func @main() -> index { %%max = arith.constant 9223372036854775807 : index \
// RUN:   %%r = affine.apply affine_map<(d0) -> (d0 + 1)>(%%max) return %%r : index }' | redcheck run - | grep poison

func.func @reduce(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
  %min = arith.constant -9223372036854775808 : index
  %c2 = arith.constant 2 : index
  %0 = arith.addi %arg2, %min : index
  %1 = scf.for %arg3 = %min to %0 step %c2 iter_args(%arg4 = %arg0) -> (i32) {
    scf.yield %arg1 : i32
  }
  return %1 : i32
}
