// redcheck-case: 2
// expect: 19=invalid-ir
// failing-pass: convert-scf-to-openmp
// signature: diagnostic: llvm.mlir.constant op result must be LLVM dialect-compatible type but got
// pipeline: builtin.module(convert-scf-to-openmp)
// @main gives: 16
// cause: index is used in LLVM dialect ops
// report: https://github.com/llvm/llvm-project/issues/61342

func.func @main() -> (index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %res = scf.parallel (%i) = (%c0) to (%c6) step (%c1) init (%c1) -> index {
    scf.reduce(%i : index) {
    ^bb0(%l: index, %r: index):
      %o = arith.addi %l, %r : index
      scf.reduce.return %o : index
    }
  }
  return %res : index
}
