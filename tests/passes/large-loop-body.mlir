// Argument disjointness is queried for each pair of accesses. Without caching the result, the pass
// would time out and the verdict would be `hang`.
// RUN: redcheck check %s --target interp --pipeline 'func.func(affine-loop-unroll{unroll-factor=-1}),lower-affine,redcheck-parallel-to-openmp{disjoint-args=true}' | grep '1 changed.* 1 pass'

func.func @add_rows(%in: memref<2x500xi32>, %out: memref<2x500xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 500 {
      %x = affine.load %in[%i, %j] : memref<2x500xi32>
      %old = affine.load %out[%i, %j] : memref<2x500xi32>
      %sum = arith.addi %old, %x : i32
      affine.store %sum, %out[%i, %j] : memref<2x500xi32>
    }
  }
  return
}
