// An i64 must be written by a single 64-bit store. If the result of a floating-point add is stored
// in 32-bit halves, ptxas 13.0 converts it to an integer.
// DEFINE: %{level} = 0
// DEFINE: %{check} = mlir-opt %passes %s --pass-pipeline='builtin.module( \
// DEFINE:   nvvm-attach-target{chip=sm_80 O=%{level}},redcheck-emit-ptx,gpu-module-to-binary{format=isa})' \
// DEFINE:   | FileCheck %s --implicit-check-not=b32
// RUN: %{check}
// REDEFINE: %{level} = 2
// RUN: %{check}

// CHECK: add.rn.f64
// CHECK-SAME: st.global.b64
module attributes {gpu.container_module} {
  gpu.module @kernels {
    llvm.func @sum(%out: !llvm.ptr<1>, %a: f64, %b: f64) attributes {gpu.kernel, nvvm.kernel} {
      %sum = llvm.fadd %a, %b : f64
      %bits = llvm.bitcast %sum : f64 to i64
      llvm.store %bits, %out : i64, !llvm.ptr<1>
      llvm.return
    }
  }
}
