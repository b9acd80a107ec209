// redcheck-case: 2
// expect: 21=pass 22=miscompile
// failing-pass: affine-loop-fusion
// signature: affine.for; option maximal; sibling-loops; single-iteration; vector-access; wrong-result
// target: interp
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// entry: reduce
// input: [dense<[1, 2]> : tensor<2xi32>]
// observed: argument 0[1]: expected 3, got 4
// cause: a vector load or store is analysed as touching only its first element
// where: MemRefAccess::getAccessRelation (AffineAnalysis.cpp)
// found: by redcheck 0.1.0 in MLIR 22.1.8, from seed-9200-case-36238

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{maximal=true}))' | \
// RUN:   mlir-opt --pass-pipeline='builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' | \
// RUN:   mlir-runner -e main -entry-point-result=void -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | \
// RUN:   FileCheck %s --match-full-lines

func.func @reduce(%arg0: memref<2xi32>) {
  affine.for %arg1 = 0 to 1 {
    %0 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
    %1 = vector.reduction <add>, %0 : vector<2xi32> into i32
    affine.store %1, %arg0[1] : memref<2xi32>
  }
  affine.for %arg1 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<2xi32>
  }
  return
}

memref.global "private" @main_arg0 : memref<2xi32> = dense<[1, 2]>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %arg0 = memref.get_global @main_arg0 : memref<2xi32>
  call @reduce(%arg0) : (memref<2xi32>) -> ()
  %arg0_any = memref.cast %arg0 : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%arg0_any) : (memref<*xi32>) -> ()
  return
}

// CHECK: [1,  3]
