// A pass failure is not a finding if the program violates an MLIR rule that the verifier does not
// check, even if the violating op never executes.
// RUN: %expect_exit 3 redcheck check %s %faults --pipeline 'plant{faults=invalid}' | FileCheck %s
// RUN: %expect_exit 3 redcheck check %s %faults --pipeline 'plant{faults=crash}' | grep 'is ill-formed, and the compiler died'

// CHECK: the program is ill-formed: an affine divisor must be positive
func.func @divisor(%a: i32, %n: index) -> i32 {
  affine.for %i = 0 to 0 {
    %quotient = affine.apply affine_map<(d0) -> (d0 floordiv 0)>(%n)
  }
  %r = arith.xori %a, %a : i32
  return %r : i32
}
