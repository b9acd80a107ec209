// The expected values are derived from the op documentation. Both the interpreter and the JIT must
// produce them.
// RUN: redcheck run %s | FileCheck %s
// RUN: redcheck run %s --target cpu | FileCheck %s

memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant -1 : i32
  %grid = memref.get_global @grid : memref<3x4xi32>

  // CHECK: ( 2, 6, 10 )
  %column = memref.subview %grid[0, 2] [3, 1] [1, 1] : memref<3x4xi32> to memref<3xi32, strided<[4], offset: 2>>
  %packed = memref.alloc() : memref<3xi32>
  memref.copy %column, %packed : memref<3xi32, strided<[4], offset: 2>> to memref<3xi32>
  %copied = affine.vector_load %packed[0] : memref<3xi32>, vector<3xi32>
  vector.print %copied : vector<3xi32>

  // CHECK-NEXT: 9
  %transposed = memref.transpose %grid (i, j) -> (j, i) : memref<3x4xi32> to memref<4x3xi32, strided<[1, 4]>>
  %a = memref.load %transposed[%c1, %c2] : memref<4x3xi32, strided<[1, 4]>>
  vector.print %a : i32

  // CHECK-NEXT: 10
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %wide = memref.expand_shape %flat [[0, 1]] output_shape [2, 6] : memref<12xi32> into memref<2x6xi32>
  %b = memref.load %wide[%c1, %c4] : memref<2x6xi32>
  vector.print %b : i32

  // CHECK-NEXT: 11
  %diagonal = memref.reinterpret_cast %grid to offset: [1], sizes: [3], strides: [5]
      : memref<3x4xi32> to memref<3xi32, strided<[5], offset: 1>>
  %c = memref.load %diagonal[%c2] : memref<3xi32, strided<[5], offset: 1>>
  vector.print %c : i32

  // CHECK-NEXT: 1
  %bytes = memref.alloc() : memref<8xi8>
  %word = memref.view %bytes[%c4][] : memref<8xi8> to memref<i32>
  %value = arith.constant 0x100 : i32
  memref.store %value, %word[] : memref<i32>
  %d = affine.load %bytes[5] : memref<8xi8>
  vector.print %d : i8

  // CHECK-NEXT: ( 6, 7, -1, -1 )
  %tail = vector.transfer_read %grid[%c1, %c2], %pad : memref<3x4xi32>, vector<4xi32>
  vector.print %tail : vector<4xi32>

  // CHECK-NEXT: ( 1, 5, -1, -1 )
  %two = vector.create_mask %c2 : vector<4xi1>
  %down = vector.transfer_read %grid[%c0, %c1], %pad, %two {permutation_map = affine_map<(i, j) -> (i)>}
      : memref<3x4xi32>, vector<4xi32>
  vector.print %down : vector<4xi32>

  // CHECK-NEXT: 42
  %product = vector.mask %two { vector.reduction <mul>, %tail : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %product : i32

  // CHECK-NEXT: ( 2, 6, 7 )
  vector.transfer_write %tail, %packed[%c1] : vector<4xi32>, memref<3xi32>
  %written = vector.load %packed[%c0] : memref<3xi32>, vector<3xi32>
  vector.print %written : vector<3xi32>

  // CHECK-NEXT: ( 5, 6, 7 )
  %shuffled = vector.shuffle %tail, %down [5, 0, 3] : vector<4xi32>, vector<4xi32>
  %seven = vector.extract %tail[%c1] : i32 from vector<4xi32>
  %patched = vector.insert %seven, %shuffled[%c2] : i32 into vector<3xi32>
  vector.print %patched : vector<3xi32>
  return
}
