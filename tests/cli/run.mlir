// RUN: redcheck run %s | FileCheck %s
// RUN: redcheck run %s --target cuda --emulate | FileCheck %s
// RUN: redcheck run %s --target vulkan --emulate 2> %t | FileCheck %s
// RUN: grep 'executed by lavapipe' %t

func.func private @fillResource1DFloat(memref<?xf32>, f32)
func.func private @printMemrefF32(memref<*xf32>)

// -----

func.func @main() -> (i8, f64) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %half = arith.constant 0.5 : f32
  %data = memref.alloc() : memref<3xf32>
  %sized = memref.cast %data : memref<3xf32> to memref<?xf32>
  %any = memref.cast %data : memref<3xf32> to memref<*xf32>
  call @fillResource1DFloat(%sized, %half) : (memref<?xf32>, f32) -> ()
  gpu.host_register %any : memref<*xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1) {
    %x = memref.load %data[%tx] : memref<3xf32>
    %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
    memref.store %sum, %data[%tx] : memref<3xf32>
    gpu.terminator
  }
  // CHECK:      Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 1 offset = 0 sizes = [3] strides = [1] data =
  // CHECK-NEXT: [1.5, 1.5, 1.5]
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  // CHECK-NEXT: ( ( 1, -2 ), ( 3, 4 ) )
  %grid = arith.constant dense<[[1, -2], [3, 4]]> : vector<2x2xi32>
  vector.print %grid : vector<2x2xi32>
  // CHECK-NEXT: -3
  // CHECK-NEXT: 0.1
  %a = arith.constant -3 : i8
  %b = arith.constant 0.1 : f64
  return %a, %b : i8, f64
}
