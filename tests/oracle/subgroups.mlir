// RUN: redcheck run %s --subgroup-size 4 | FileCheck %s --check-prefixes=CHECK,FOUR
// RUN: redcheck run %s --subgroup-size 8 | FileCheck %s --check-prefixes=CHECK,EIGHT
// RUN: redcheck check %s --target cuda,vulkan --emulate

// FOUR:       [6, 6, 6, 6, 22, 22, 22, 22]
// EIGHT:      [28, 28, 28, 28, 28, 28, 28, 28]
// CHECK-NEXT: [2, 4, 2, 4, 10, 12, 10, 12]
// CHECK-NEXT: [7, 7, 7, 7, 7, 7, 7, 7]
func.func @main() -> (memref<8xi32>, memref<8xi32>, memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %sums = memref.alloc() : memref<8xi32>
  %pairs = memref.alloc() : memref<8xi32>
  %maxima = memref.alloc() : memref<8xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %x = arith.index_cast %tx : index to i32
    %sum = gpu.subgroup_reduce add %x uniform : (i32) -> i32
    %pair = gpu.subgroup_reduce add %x uniform cluster(size = 2, stride = 2) : (i32) -> i32
    %maximum = gpu.all_reduce %x uniform {
    ^bb0(%a: i32, %b: i32):
      %greater = arith.cmpi sgt, %a, %b : i32
      %r = arith.select %greater, %a, %b : i32
      gpu.yield %r : i32
    } : (i32) -> i32
    memref.store %sum, %sums[%tx] : memref<8xi32>
    memref.store %pair, %pairs[%tx] : memref<8xi32>
    memref.store %maximum, %maxima[%tx] : memref<8xi32>
    gpu.terminator
  }
  return %sums, %pairs, %maxima : memref<8xi32>, memref<8xi32>, memref<8xi32>
}
