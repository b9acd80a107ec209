// RUN: %expect_exit 1 redcheck check %s %faults --pipeline 'plant{faults=xor-as-or}' | FileCheck %s
// RUN: %expect_exit 1 redcheck check %s %faults --pipeline 'plant{faults=xor-as-or}' --json | FileCheck %s --check-prefix=JSON
// RUN: %expect_exit 0 redcheck check %inputs/sum.mlir %inputs/xor.mlir --pipeline cse | grep '2 programs.*2 pass'
// RUN: sed -n '/^func.func @unsupported/,/^}/p' %s | %expect_exit 3 redcheck check - | grep 'too little was judged'

// Every public function is checked. Unsupported functions are listed by name.
// CHECK:      check.mlir: pass
// CHECK-NEXT:   not judged: @unsupported: tensor.empty at [[#@LINE+6]]:8: the interpreter does not support this op
func.func @divide(%a: index, %b: index) -> index {
  %r = arith.divui %a, %b : index
  return %r : index
}
func.func @unsupported() {
  %t = tensor.empty() : tensor<4xf32>
  return
}

// CHECK:      check.mlir:[[#@LINE+3]]: miscompile by plant on interp (interpreter)
// CHECK-NEXT:   argument 0[{{[0-9]+}}, 2]: expected {{-?[0-9]+}}, got {{-?[0-9]+}}
// CHECK-NEXT:   call: @last_column({{.*}} : 5x3xi16)
// -----
func.func @last_column(%m: memref<?x3xi16>) {
  %c0 = arith.constant 0 : index
  %mask = arith.constant 255 : i16
  %rows = memref.dim %m, %c0 : memref<?x3xi16>
  affine.for %i = 0 to %rows {
    %x = affine.load %m[%i, 2] : memref<?x3xi16>
    %y = arith.xori %x, %mask : i16
    affine.store %y, %m[%i, 2] : memref<?x3xi16>
  }
  return
}

// Input sets that cause a division by zero are ill-defined and are dropped.
// CHECK: 2 programs, 1 changed, {{[0-9]+}} executions, {{[1-9]}} input sets dropped

// JSON:      "findings": [
// JSON:      "entry": "last_column",
// JSON:      "kind": "miscompile",
// JSON:      "pass": "plant",
// JSON:      "verdicts": {
// JSON-NEXT:   "miscompile": 1,
// JSON-NEXT:   "pass": 1
