// A two-dimensional block of three warps, the last of which is partial.
// RUN: redcheck check %s --pipeline redcheck-expand-gpu-reductions --target interp,cuda --emulate | grep '1 changed.* 1 pass'
// RUN: redcheck check %s --pipeline 'redcheck-expand-gpu-reductions{subgroup-size=4}' --subgroup-size 4 | grep '1 changed.* 1 pass'
// RUN: redcheck check %s --target vulkan --emulate | grep '1 pass'
// RUN: mlir-opt %passes %s --pass-pipeline='builtin.module(redcheck-expand-gpu-reductions)' | FileCheck %s --implicit-check-not=all_reduce

// CHECK: gpu.func @kernel{{.*}} workgroup({{.*}} memref<3xi32, #gpu.address_space<workgroup>>
// CHECK: gpu.shuffle xor
// CHECK: gpu.barrier
module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func @reduce_add(%x: i8) -> i8 {
      %r = gpu.all_reduce add %x uniform {} : (i8) -> i8
      return %r : i8
    }
    gpu.func @kernel(%m: memref<7x10xi8>) kernel {
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %element = memref.load %m[%y, %x] : memref<7x10xi8>
      %total = func.call @reduce_add(%element) : (i8) -> i8
      %difference = arith.subi %total, %element : i8
      %min = gpu.all_reduce minsi %difference uniform {} : (i8) -> i8
      memref.store %min, %m[%y, %x] : memref<7x10xi8>
      gpu.return
    }
  }
  func.func @f(%m: memref<7x10xi8>) {
    %c1 = arith.constant 1 : index
    %c7 = arith.constant 7 : index
    %c10 = arith.constant 10 : index
    gpu.launch_func @kernels::@kernel blocks in (%c1, %c1, %c1) threads in (%c10, %c7, %c1) args(%m : memref<7x10xi8>)
    return
  }
}
