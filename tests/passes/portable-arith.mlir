// RUN: mlir-opt %passes %s --pass-pipeline='builtin.module(redcheck-portable-arith)' | FileCheck %s

// CHECK-LABEL: @float_class_tests
// CHECK:       arith.cmpf oeq, {{.*}} : vector<2xf32>
// These types cannot represent infinity, so the ops are not rewritten.
// CHECK:       math.isinf {{.*}} : f8E4M3FN
// CHECK:       math.isnormal {{.*}} : f4E2M1FN
func.func @float_class_tests(%a: vector<2xf32>, %b: f8E4M3FN, %c: f4E2M1FN) -> (vector<2xi1>, i1, i1) {
  %x = math.isinf %a : vector<2xf32>
  %y = math.isinf %b : f8E4M3FN
  %z = math.isnormal %c : f4E2M1FN
  return %x, %y, %z : vector<2xi1>, i1, i1
}
