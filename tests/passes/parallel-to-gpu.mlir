// DEFINE: %{options} =
// DEFINE: %{check} = redcheck check %s --target interp,cuda,vulkan --emulate --stage 'map=redcheck-parallel-to-gpu{%{options}}' | FileCheck %s --check-prefix=VERDICTS
// The two programs that do not pass still produce the same results before and after lowering.
// VERDICTS: no input set could have shown a wrong value
// VERDICTS: @alloc_in_loop launched no kernel
// VERDICTS: 5 programs, 4 changed{{.*}}: 3 pass, 1 inconclusive, 1 unsupported
// REDEFINE: %{options} = block-size=8 max-blocks=3
// RUN: %{check}
// REDEFINE: %{options} = block-size=40 max-blocks=1
// RUN: %{check}
// REDEFINE: %{options} = block-size=5 strategy=kernel
// RUN: %{check}
// RUN: mlir-opt %passes %s --split-input-file --verify-diagnostics --pass-pipeline='builtin.module(redcheck-parallel-to-gpu,canonicalize)' | FileCheck %s

// A two-dimensional loop with reductions of different types and a function call.
// CHECK-LABEL: @mixed_types
// CHECK:       gpu.launch
// CHECK-DAG:     gpu.all_reduce add
// CHECK-DAG:     gpu.all_reduce maximumf
// CHECK:         memref.atomic_rmw addi
// CHECK:         memref.generic_atomic_rmw
// CHECK-COUNT-2: gpu.dealloc
func.func @mixed_types(%m: memref<?x?xi16>, %n: index, %a: i16, %b: f64) -> (i16, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.parallel (%i, %j) = (%c0, %c1) to (%n, %n) step (%c1, %c3) init (%a, %b) -> (i16, f64) {
    %x = memref.load %m[%i, %j] : memref<?x?xi16>
    %y = func.call @widen(%x) : (i16) -> f64
    scf.reduce(%x, %y : i16, f64) {
    ^bb0(%p: i16, %q: i16):
      %s = arith.addi %p, %q : i16
      scf.reduce.return %s : i16
    }, {
    ^bb0(%p: f64, %q: f64):
      %s = arith.maximumf %p, %q : f64
      scf.reduce.return %s : f64
    }
  }
  return %r#0, %r#1 : i16, f64
}
func.func private @widen(%x: i16) -> f64 {
  %r = arith.sitofp %x : i16 to f64
  return %r : f64
}

// -----

// The side effects before and after a triangular inner reduction are executed exactly once.
// CHECK-LABEL: @side_effects
// CHECK:       gpu.all_reduce
func.func @side_effects(%m: memref<?x?xi32>, %out: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %old = memref.load %out[%i] : memref<?xi32>
    %doubled = arith.addi %old, %old : i32
    memref.store %doubled, %out[%i] : memref<?xi32>
    %sum = scf.parallel (%j) = (%c0) to (%i) step (%c1) init (%old) -> i32 {
      %x = memref.load %m[%i, %j] : memref<?x?xi32>
      %scale = memref.load %out[%i] : memref<?xi32>
      %y = arith.muli %x, %scale : i32
      scf.reduce(%y : i32) {
      ^bb0(%p: i32, %q: i32):
        %s = arith.addi %p, %q : i32
        scf.reduce.return %s : i32
      }
    }
    %ignored = memref.atomic_rmw addi %sum, %out[%i] : (i32, memref<?xi32>) -> i32
  }
  return
}

// -----

// If the combiner has no identity, threads are reduced in workgroup memory and blocks by a second kernel.
// CHECK-LABEL:   @custom_combiner
// CHECK-COUNT-2: gpu.launch {{.*}} workgroup(
func.func @custom_combiner(%m: memref<?xi32>, %n: index, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%init) -> i32 {
    %x = memref.load %m[%i] : memref<?xi32>
    scf.reduce(%x : i32) {
    ^bb0(%p: i32, %q: i32):
      %one = arith.constant 1 : i32
      %s = arith.addi %p, %q : i32
      %t = arith.addi %s, %one : i32
      scf.reduce.return %t : i32
    }
  }
  return %r : i32
}

// -----

// The `mapping` attributes request a single block and a sequential inner loop.
// CHECK-LABEL: @explicit_mapping
// CHECK:       gpu.launch blocks({{.*}}) in (%{{[a-z0-9]+}} = %c1,
// CHECK-NOT:   gpu.all_reduce
// CHECK:       gpu.terminator
func.func @explicit_mapping(%m: memref<?x?xi32>, %out: memref<?xi32>, %n: index, %init: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %sum = scf.parallel (%j) = (%c0) to (%n) step (%c1) init (%init) -> i32 {
      %x = memref.load %m[%i, %j] : memref<?x?xi32>
      scf.reduce(%x : i32) {
      ^bb0(%p: i32, %q: i32):
        %s = arith.xori %p, %q : i32
        scf.reduce.return %s : i32
      }
    } {mapping = [#gpu.loop_dim_map<processor = sequential, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    memref.store %sum, %out[%i] : memref<?xi32>
  } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}

// -----

func.func @alloc_in_loop(%out: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @below {{not mapped: unsupported op in a GPU kernel: memref.alloc}}
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %scratch = memref.alloc(%i) : memref<?xi8>
    memref.store %i, %out[%i] : memref<?xindex>
    memref.dealloc %scratch : memref<?xi8>
  }
  return
}
