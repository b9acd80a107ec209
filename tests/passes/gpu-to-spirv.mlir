// RUN: redcheck check %s --target vulkan --emulate | grep '1 program, 0 changed.* 1 pass'
// RUN: redcheck check %s --target vulkan --emulate --alias-args | grep '1 pass'
// RUN: redcheck check %s --pipeline redcheck-gpu-to-spirv | grep '1 changed.* 1 pass'
// RUN: mlir-opt %passes %s --pass-pipeline='builtin.module(redcheck-gpu-to-spirv{preserve-specials=32,64})' | FileCheck %s

// CHECK:     spirv.module @__spv__kernels {{.*}} [Shader, {{.*}}SignedZeroInfNanPreserve], [{{.*}}SPV_KHR_float_controls]>
// CHECK-DAG:   spirv.func @square
// CHECK-DAG:   spirv.FMul {{.*}} {no_contraction}
// CHECK-DAG:   spirv.GlobalVariable {{.*}} {aliased}
// CHECK-DAG:   spirv.ExecutionMode @store_squares "LocalSize", 4, 1, 1
// CHECK-DAG:   spirv.ExecutionMode @fill "LocalSize", 1, 1, 1
// CHECK-DAG:   spirv.ExecutionMode @store_squares "SignedZeroInfNanPreserve", 32
// CHECK-NOT: spirv.module
// CHECK:     gpu.module @kernels
module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func @square(%x: f32) -> f32 {
      %r = arith.mulf %x, %x : f32
      return %r : f32
    }
    func.func @load_from_last_plane(%m: memref<2x?x?xf32>, %index: index) -> f32 {
      %c1 = arith.constant 1 : index
      %x = memref.load %m[%c1, %index, %index] : memref<2x?x?xf32>
      return %x : f32
    }
    gpu.func @store_squares(%in: memref<2x?x?xf32>, %out: memref<?xf32, strided<[?], offset: ?>>) kernel {
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      %first = gpu.thread_id x
      %size = memref.dim %out, %c0 : memref<?xf32, strided<[?], offset: ?>>
      scf.for %i = %first to %size step %c4 {
        %x = func.call @load_from_last_plane(%in, %i) : (memref<2x?x?xf32>, index) -> f32
        %y = func.call @square(%x) : (f32) -> f32
        memref.store %y, %out[%i] : memref<?xf32, strided<[?], offset: ?>>
      }
      gpu.return
    }
    gpu.func @fill(%out: memref<f32>, %x: f32, %condition: i1) kernel {
      scf.if %condition {
        %y = func.call @square(%x) : (f32) -> f32
        memref.store %y, %out[] : memref<f32>
      }
      gpu.return
    }
  }
  func.func @f(%in: memref<2x?x?xf32>, %out: memref<?x3xf32>, %scalar: memref<f32>, %x: f32, %condition: i1) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %rows = memref.dim %out, %c0 : memref<?x3xf32>
    %column = memref.subview %out[0, 2] [%rows, 1] [1, 1] : memref<?x3xf32> to memref<?xf32, strided<[3], offset: 2>>
    %strided = memref.cast %column : memref<?xf32, strided<[3], offset: 2>> to memref<?xf32, strided<[?], offset: ?>>
    gpu.launch_func @kernels::@store_squares blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%in : memref<2x?x?xf32>, %strided : memref<?xf32, strided<[?], offset: ?>>)
    gpu.launch_func @kernels::@fill blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%scalar : memref<f32>, %x : f32, %condition : i1)
    return
  }
}
