func.func @sum(%values: memref<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %values, %c0 : memref<?xi32>
  %total = scf.for %i = %c0 to %size step %c1 iter_args(%sum = %init) -> i32 {
    %value = memref.load %values[%i] : memref<?xi32>
    %next = arith.addi %sum, %value : i32
    scf.yield %next : i32
  }
  return %total : i32
}
