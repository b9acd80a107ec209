// The up, down and xor shuffles match the interpreter on CUDA and Vulkan.
// RUN: redcheck check %s --target cuda,vulkan --emulate | grep '1 program.*: 1 pass'

func.func @shuffles(%m: memref<32xi32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %one = arith.constant 1 : i32
    %size = gpu.subgroup_size : index
    %width = arith.index_cast %size : index to i32
    %own = memref.load %m[%tx] : memref<32xi32>
    %up, %has_up = gpu.shuffle up %own, %one, %width : i32
    %a = arith.select %has_up, %up, %own : i32
    %down, %has_down = gpu.shuffle down %own, %one, %width : i32
    %b = arith.select %has_down, %down, %one : i32
    %pair, %has_pair = gpu.shuffle xor %a, %one, %width : i32
    %result = arith.subi %pair, %b : i32
    memref.store %result, %m[%tx] : memref<32xi32>
    gpu.terminator
  }
  return
}
