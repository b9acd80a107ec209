# This file lists the upstream passes that `redcheck fuzz` samples.
# docs/generator.md describes the keys.

# Affine loops
- pipeline: func.func(affine-loop-unroll{unroll-factor=[2|2|3|4|-1][| cleanup-unroll=true| unroll-num-reps=2| unroll-up-to-factor=true|]})
  on: [affine-for]
  weight: 20
- pipeline: func.func(affine-loop-unroll{unroll-factor=-1 unroll-full-threshold=[2|8]})
  on: [affine-for]
  weight: 3
- pipeline: func.func(affine-loop-unroll-jam{unroll-jam-factor=[2|2|3]})
  on: [affine-for]
  weight: 15
- pipeline: func.func(affine-loop-tile{[tile-size=2|tile-size=3|tile-size=32|tile-sizes=2,3|cache-size=2][| separate=true]})
  on: [affine-for]
  likes: [maps, stencils, cells, nests]
  weight: 20
- pipeline: func.func(affine-loop-normalize[|{promote-single-iter=true}])
  on: [affine-for, affine-parallel]
- pipeline: func.func(affine-loop-coalescing)
  on: [affine-for, scf-for]
  likes: [nests]
  weight: 20
- pipeline: func.func(affine-loop-invariant-code-motion)
  on: [affine-for]
  likes: [invariants, division]
- pipeline: func.func(affine-loop-fusion[||{maximal=true}|{mode=producer}|{mode=sibling}|{compute-tolerance=100}])
  on: [affine-for]
  likes: [siblings, maps, cells]
  weight: 25
- pipeline: func.func(affine-scalrep)
  on: [affine-for, affine-parallel]
  likes: [maps, cells, imperfect, branches, vector-accesses]
  weight: 15
- pipeline: func.func(affine-parallelize[|{parallel-reductions=true}|{parallel-reductions=true max-nested=1}])
  on: [affine-for]
  gives: [affine-parallel]
  weight: 20
- pipeline: func.func(affine-super-vectorize{virtual-vector-size=[4 vectorize-reductions=true|4 vectorize-reductions=true|4 test-fastest-varying=0|2,2]})
  on: [affine-for]
  # The GPU lowering stages do not support vector transfer ops.
  last: true
  weight: 15
- pipeline: func.func(affine-data-copy-generate{generate-dma=false fast-mem-space=0[| fast-mem-capacity=1]})
  on: [affine-for]
  weight: 8
- pipeline: func.func(affine-simplify-structures)
  on: [affine-for, affine-parallel]
  likes: [wraps, branches, semi-affine]
  weight: 6
- pipeline: func.func(affine-simplify-min-max)
  on: [scf-for, scf-parallel]
  likes: [min-max-bounds]
  weight: 3
- pipeline: func.func(affine-raise-from-memref)
  on: [affine-for]
  likes: [mixed-accesses]
  weight: 4
- pipeline: func.func(affine-loop-coalescing,[affine-expand-index-ops|affine-expand-index-ops-as-affine])
  on: [scf-for]
  likes: [nests]
  weight: 3
- pipeline: func.func([affine-fold-memref-alias-ops|fold-memref-alias-ops|expand-strided-metadata])
  likes: [views]
  weight: 5
- pipeline: func.func(lower-affine)
  on: [affine-for, affine-parallel]
  gives: [scf-for, scf-parallel]
  removes: [affine-for, affine-parallel]
  weight: 15
- pipeline: func.func(lower-affine)
  on: [affine-parallel]
  likes: [assign-reductions]
  last: true
  weight: 2

# Structured loops
- pipeline: func.func(scf-for-loop-peeling[|{skip-partial=false}|{peel-front=true}])
  on: [scf-for]
  likes: [steps]
  weight: 18
- pipeline: func.func(scf-for-to-while)
  on: [scf-for]
  gives: [scf-while]
  removes: [scf-for]
  weight: 6
- pipeline: func.func(scf-for-loop-range-folding)
  on: [scf-for]
  likes: [index-data, strides, reversal]
- pipeline: func.func(scf-for-loop-specialization)
  on: [scf-for]
  likes: [min-max-bounds]
  weight: 5
- pipeline: func.func(scf-for-loop-canonicalization)
  on: [scf-for, scf-parallel, scf-forall]
  likes: [triangular, min-max-bounds]
  weight: 5
- pipeline: func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=[4|2,3][| no-min-max-bounds=true]})
  on: [scf-parallel]
  likes: [maps, rows, atomics]
- pipeline: func.func(scf-parallel-loop-fusion)
  on: [scf-parallel]
  likes: [siblings, maps, atomics]
- pipeline: func.func(scf-parallel-loop-specialization)
  on: [scf-parallel]
  likes: [min-max-bounds]
  weight: 5
- pipeline: func.func(scf-parallel-for-to-nested-fors)
  on: [scf-parallel]
  likes: [maps]
  gives: [scf-for]
  weight: 3
- pipeline: func.func([scf-forall-to-for|scf-forall-to-parallel])
  on: [scf-forall]
  likes: [maps]
  gives: [scf-for, scf-parallel]
  removes: [scf-forall]
  weight: 3
# lower-affine runs first because an affine region cannot contain cf branches.
# Kernels are excluded because their collective ops need structured control flow.
- pipeline: func.func(lower-affine,convert-scf-to-cf[||,canonicalize|,sccp|,mem2reg|,lift-cf-to-scf])
  bars: [kernels]
  last: true
  weight: 8

# Canonicalization and cleanup
- pipeline: func.func(canonicalize[||{top-down=false}|{region-simplify=aggressive}])
  weight: 25
- pipeline: func.func(cse)
  weight: 6
- pipeline: sccp
  weight: 4
- pipeline: func.func(loop-invariant-code-motion)
  likes: [invariants, division]
  weight: 6
- pipeline: func.func(control-flow-sink)
  likes: [branches]
  weight: 2
- pipeline: inline
  likes: [calls]
  weight: 3
- pipeline: remove-dead-values
  weight: 6
- pipeline: int-range-optimizations
  likes: [index-data, branches, narrow-counters]
  weight: 8
- pipeline: func.func([arith-unsigned-when-equivalent|arith-int-range-narrowing{int-bitwidths-supported=8,16,32}])
  likes: [index-data, division, negative-bounds]
  weight: 6
- pipeline: func.func(arith-expand)
  likes: [kinds, division]
  weight: 3
- pipeline: func.func([mem2reg|buffer-loop-hoisting])
  likes: [scratch]
  weight: 2

# GPU mapping and kernel transformations
- pipeline: func.func(gpu-map-parallel-loops[|{mapping-policy=innermost-first}],convert-parallel-loops-to-gpu)
  on: [scf-parallel]
  gives: [kernels]
  removes: [scf-parallel]
  bars: [kernels]
  last: true
# This pass assumes that its loops are parallel and does not check it, so `bars`
# excludes the features that could violate that precondition.
- pipeline: func.func(convert-affine-for-to-gpu{gpu-block-dims=0 gpu-thread-dims=1})
  on: [affine-for]
  bars: [cells, atomics, scratch, stencils, maps, siblings, scans, rows, kernels]
  last: true
  weight: 1
- pipeline: "[|gpu-launch-sink-index-computations,]gpu-kernel-outlining"
  on: [kernels]
  last: true
  weight: 2
- pipeline: func.func([gpu-eliminate-barriers|gpu-decompose-memrefs])
  on: [kernels]
  weight: 4

# Upstream replacements for stages of the reference lowering
- stages: ["parallelize=func.func(affine-parallelize{parallel-reductions=true}),lower-affine"]
  on: [affine-for]
  targets: [cuda, vulkan, openmp]
  weight: 3
- stages: ["map=lower-affine,func.func(gpu-map-parallel-loops,convert-parallel-loops-to-gpu)"]
  bars: [kernels]
  targets: [cuda, vulkan]
  weight: 3
- pipeline: convert-scf-to-openmp[|{num-threads=3}]
  on: [scf-parallel]
  bars: [kernels]
  targets: [cuda, vulkan, cpu, openmp]
  last: true
  weight: 12
- stages: ["outline=lower-affine,gpu-kernel-outlining"]
  targets: [cuda, vulkan]
  weight: 3
- stages:
    - expand=
    - convert=gpu.module([|convert-scf-to-cf,|convert-scf-to-cf,]convert-gpu-to-nvvm,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)
  on: [kernels, scf-parallel]
  targets: [cuda]
  weight: 12
- stages: ["convert=map-memref-spirv-storage-class,convert-gpu-to-spirv{use-64bit-index=true}"]
  on: [kernels, scf-for]
  targets: [vulkan]
  weight: 12
- stages: ["convert=convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts"]
  targets: [cpu]
  weight: 20
