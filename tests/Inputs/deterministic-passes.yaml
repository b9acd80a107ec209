# Upstream passes that fail frequently and deterministically.
- {pipeline: "func.func(affine-loop-unroll{unroll-factor=[2|3]})", on: [affine-for]}
- {pipeline: func.func(affine-loop-coalescing), on: [affine-for, scf-for]}
- {pipeline: func.func(scf-for-loop-peeling), on: [scf-for]}
- {pipeline: func.func(scf-for-loop-specialization), on: [scf-for], likes: [min-max-bounds]}
- {pipeline: func.func(cse)}
