// Tests that correct transformations which resemble failures are not reported.
// RUN: redcheck check %s --pipeline canonicalize | FileCheck %s

// CHECK: 2 programs, 2 changed, {{.*}} 2 pass

// A pass may assume that the index is within the outer bound of the basis.
func.func @outer_bound(%x: index) -> (index, index) {
  %r:2 = affine.delinearize_index %x into (1, 1) : index, index
  return %r#0, %r#1 : index, index
}

// -----

// The composed map is printed in a form that the parser simplifies.
func.func @composed(%x: index, %y: index) -> index {
  %r = affine.for %i = 0 to 70 iter_args(%sum = %x) -> index {
    %a = affine.apply affine_map<(d)[s] -> (s + 42 + d floordiv 32 - ((d floordiv 32) floordiv 4) * 4)>(%i)[%y]
    %b = affine.apply affine_map<()[s, t, u] -> (t + u + s floordiv 32 - ((s floordiv 32) floordiv 4) * 4)>()[%x, %y, %y]
    %c = affine.apply affine_map<(d) -> (d + 1)>(%a)
    %both = arith.addi %b, %c : index
    %next = arith.addi %sum, %both : index
    affine.yield %next : index
  }
  return %r : index
}
