// Kernels that the upstream conversions miscompile or convert to invalid SPIR-V.
// RUN: redcheck check %s --target cuda,vulkan --emulate | grep '6 programs.*: 6 pass'

func.func @vector_remainder(%out: memref<2xi32>, %condition: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %min = arith.constant dense<[-2147483648, -7]> : vector<2xi32>
    %three = arith.constant dense<3> : vector<2xi32>
    %seven = arith.constant dense<7> : vector<2xi32>
    %divisor = arith.select %condition, %three, %seven : vector<2xi32>
    %remainder = arith.remsi %min, %divisor : vector<2xi32>
    vector.store %remainder, %out[%c0] : memref<2xi32>, vector<2xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @vector_min_max(%out: memref<3xf32>, %condition: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %a = arith.constant dense<[0.0, 0x7FC00000]> : vector<2xf32>
    %b = arith.constant dense<[-0.0, 1.0]> : vector<2xf32>
    %left = arith.select %condition, %a, %b : vector<2xf32>
    %right = arith.select %condition, %b, %a : vector<2xf32>
    %max = arith.maximumf %left, %right : vector<2xf32>
    vector.store %max, %out[%c0] : memref<3xf32>, vector<2xf32>
    %min = vector.reduction <minimumf>, %left : vector<2xf32> into f32
    memref.store %min, %out[%c2] : memref<3xf32>
    gpu.terminator
  }
  return
}

// -----

func.func @vector_booleans(%out: memref<3xi32>, %condition: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %a = arith.constant dense<[0.0, -1.0]> : vector<2xf32>
    %b = arith.constant dense<-1.0> : vector<2xf32>
    %floats = arith.select %condition, %a, %b : vector<2xf32>
    %bits = arith.fptosi %floats : vector<2xf32> to vector<2xi1>
    %words = arith.extui %bits : vector<2xi1> to vector<2xi32>
    vector.store %words, %out[%c0] : memref<3xi32>, vector<2xi32>
    %parity = vector.reduction <add>, %bits : vector<2xi1> into i1
    %word = arith.extui %parity : i1 to i32
    memref.store %word, %out[%c2] : memref<3xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @extended_booleans(%out: memref<6xi32>, %a: i1, %b: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %sum, %carry = arith.addui_extended %a, %b : i1, i1
    %ul, %uh = arith.mului_extended %a, %b : i1
    %sl, %sh = arith.mulsi_extended %a, %b : i1
    %low = vector.from_elements %sum, %ul, %sl : vector<3xi1>
    %high = vector.from_elements %carry, %uh, %sh : vector<3xi1>
    %lows = arith.extui %low : vector<3xi1> to vector<3xi32>
    %highs = arith.extui %high : vector<3xi1> to vector<3xi32>
    vector.store %lows, %out[%c0] : memref<6xi32>, vector<3xi32>
    vector.store %highs, %out[%c3] : memref<6xi32>, vector<3xi32>
    gpu.terminator
  }
  return
}

// -----

// The `valid` result is unspecified if the source lane is outside the subgroup.
func.func @shuffle_out_of_range_lane(%out: memref<32x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %size = gpu.subgroup_size : index
    %width = arith.index_cast %size : index to i32
    %thread_id = arith.index_cast %tx : index to i32
    %offset = arith.addi %thread_id, %thread_id : i32
    %x, %x_valid = gpu.shuffle xor %thread_id, %offset, %width : i32
    %y, %y_valid = gpu.shuffle idx %thread_id, %offset, %width : i32
    %first = arith.select %x_valid, %x, %width : i32
    %second = arith.select %y_valid, %y, %width : i32
    memref.store %first, %out[%tx, %c0] : memref<32x2xi32>
    memref.store %second, %out[%tx, %c1] : memref<32x2xi32>
    gpu.terminator
  }
  return
}

// -----

// A reduction in a device function stays sequential, because a kernel cannot launch another kernel.
func.func @reduction_in_device_function(%out: memref<4xindex>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %sum = func.call @sum_indices(%tx) : (index) -> index
    memref.store %sum, %out[%tx] : memref<4xindex>
    gpu.terminator
  }
  return
}
func.func private @sum_indices(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %total : index
}
