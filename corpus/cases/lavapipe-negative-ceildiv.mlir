// redcheck-case: 2
// expect: 22=driver
// failing-pass: lavapipe
// signature: division; index-iter-arg; scf.for; wrong-result
// flaky: true
// target: vulkan
// pipeline: builtin.module()
// entry: reduce
// input: [dense<[-1]> : tensor<1xi32>, 0 : index]
// observed: result 0: expected 0, got 2
// cause: not traced; the lavapipe of Mesa 22.3 rounds this quotient up, and that of Mesa 26 does not
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-31521

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %arg1) -> (index) {
    %2 = affine.load %arg0[0] : memref<1xi32>
    %3 = arith.index_cast %2 : i32 to index
    %4 = arith.ceildivsi %3, %c2 : index
    %5 = arith.addi %arg3, %4 : index
    scf.yield %5 : index
  }
  %1 = arith.index_cast %0 : index to i32
  return %1 : i32
}
