// redcheck-case: 2
// expect: 21=miscompile
// failing-pass: affine-data-copy-generate
// signature: affine.for; loop-nest; many-iterations; option fast-mem-capacity; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-data-copy-generate{fast-mem-capacity=1}))
// entry: reduce
// input: [dense<[1]> : tensor<1xi32>, dense<[[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64], [65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127, 128], [129, 130, 131, 132, 133, 134, 135, 136, 137, 138, 139, 140, 141, 142, 143, 144, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155, 156, 157, 158, 159, 160, 161, 162, 163, 164, 165, 166, 167, 168, 169, 170, 171, 172, 173, 174, 175, 176, 177, 178, 179, 180, 181, 182, 183, 184, 185, 186, 187, 188, 189, 190, 191, 192], [193, 194, 195, 196, 197, 198, 199, 200, 201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 211, 212, 213, 214, 215, 216, 217, 218, 219, 220, 221, 222, 223, 224, 225, 226, 227, 228, 229, 230, 231, 232, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 245, 246, 247, 248, 249, 250, 251, 252, 253, 254, 255, 256]]> : tensor<4x64xi32>, 1 : i32]
// observed: result 0: expected 256, got 1
// cause: copies are hoisted out of a loop although another part of its body writes or reads the same elements
// where: findHighestBlockForPlacement (LoopUtils.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9300-case-24664

// No command with only upstream tools was found that shows this failure.
// RUN: redcheck check %s

func.func @reduce(%arg0: memref<1xi32>, %arg1: memref<4x64xi32>, %arg2: i32) -> i32 {
  %0 = affine.for %arg3 = 0 to 4 iter_args(%arg4 = %arg2) -> (i32) {
    affine.for %arg5 = 0 to 64 {
      %2 = affine.load %arg1[%arg3, %arg5] : memref<4x64xi32>
      affine.store %2, %arg0[0] : memref<1xi32>
    }
    %1 = affine.load %arg0[0] : memref<1xi32>
    affine.yield %1 : i32
  }
  return %0 : i32
}
