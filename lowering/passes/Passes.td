#ifndef REDCHECK_LOWERING_PASSES_PASSES_TD
#define REDCHECK_LOWERING_PASSES_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar disjointArgs =
  Option<"disjointArgs", "disjoint-args", "bool", "false",
         "Assume that external callers pass disjoint memrefs">;

def ApplySchedule : Pass<"redcheck-apply-schedule"> {
  let summary = "Apply the loop schedule of each function to its affine loops";
  let description = [{
    Applies the steps listed in a function's `redcheck.schedule` attribute. The
    steps tile (`block`), permute, unroll, unroll-and-jam and parallelize loops,
    which are named by their `redcheck.loop` attributes. A schedule that cannot
    be proven to preserve the results is an error.
  }];
  let options = [disjointArgs];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect", "mlir::vector::VectorDialect"
  ];
}

def PromoteReductions : Pass<"redcheck-promote-reductions"> {
  let summary = "Promote accumulators in memory to iter_args";
  let description = [{
    If a loop loads and stores a memref element that no other op in the loop may
    access, the element is loaded once before the outermost such loop and stored
    once after it. The order of the operations on its value is preserved.
  }];
  let options = [disjointArgs];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect"
  ];
}

def Parallelize : Pass<"redcheck-parallelize"> {
  let summary = "Convert reduction loops to scf.parallel with scf.reduce";
  let description = [{
    A reduction loop is parallelized if each iter_arg is used only by a chain of
    associative and commutative ops of a single kind, and no iteration accesses
    an element that another iteration writes. Enclosing loops are parallelized
    under the same conditions. Affine ops are lowered first.
  }];
  let options = [disjointArgs];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::scf::SCFDialect"];
}

def ParallelToGpu : Pass<"redcheck-parallel-to-gpu"> {
  let summary = "Map scf.parallel nests, with their reductions, to gpu.launch";
  let description = [{
    The threads of a block combine their partial results with `gpu.all_reduce`.
    Blocks combine theirs in an accumulator in device memory, which is
    initialized with the init value. The memrefs that the loops use must be
    accessible from the device.
  }];
  let options = [
    Option<"blockSize", "block-size", "unsigned", "128",
           "Number of threads per block">,
    Option<"maxBlocks", "max-blocks", "unsigned", "1024",
           "Maximum number of blocks; longer loops use a grid-stride loop">,
    Option<"strategy", "strategy", "Strategy", "Strategy::Atomic",
           "How blocks combine their partial results", [{::llvm::cl::values(
      clEnumValN(Strategy::Atomic, "atomic",
                 "Use native atomics if every device supports them, else cas"),
      clEnumValN(Strategy::CompareAndSwap, "cas",
                 "Use a compare-and-swap loop"),
      clEnumValN(Strategy::SecondKernel, "kernel", "Use a second kernel"))}]>
  ];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::gpu::GPUDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect"
  ];
}

def ParallelToOpenMp : Pass<"redcheck-parallel-to-openmp", "mlir::ModuleOp"> {
  let summary = "Convert scf.parallel and array reduction loops to OpenMP";
  let description = [{
    Creates an `omp.declare_reduction` for each reduction. If a loop only
    accumulates into the elements of an array, as in a column sum, the whole
    array is reduced by reference.
  }];
  let options = [
    Option<"byRef", "by-ref", "bool", "false",
           "Also pass scalar accumulators by reference">,
    disjointArgs
  ];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::LLVM::LLVMDialect",
    "mlir::memref::MemRefDialect", "mlir::omp::OpenMPDialect",
    "mlir::scf::SCFDialect"
  ];
}

def ExpandGpuReductions : Pass<"redcheck-expand-gpu-reductions"> {
  let summary = "Expand GPU reductions into shuffles and workgroup memory";
  let options = [
    Option<"subgroupSize", "subgroup-size", "unsigned", "32",
           "Number of lanes per subgroup; 1 for a device without shuffles">,
    Option<"linearLanes", "linear-lanes", "bool", "true",
           "Assume that consecutive threads form a subgroup, which CUDA "
           "guarantees and Vulkan does not">
  ];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::gpu::GPUDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect"
  ];
}

def PortableArith : Pass<"redcheck-portable-arith"> {
  let summary = "Rewrite arithmetic and loops that upstream passes miscompile "
                "or do not support";
  let dependentDialects = ["mlir::arith::ArithDialect"];
}

def EmitPtx : Pass<"redcheck-emit-ptx", "mlir::ModuleOp"> {
  let summary = "Compile each gpu.module with an NVVM target at O=0 to PTX";
  let description = [{
    This pass is faster than `gpu-module-to-binary` because it reuses the NVPTX
    backend across runs. A module that requires optimization or libdevice is
    left for `gpu-module-to-binary`, and is given its target's data layout if it
    has none.
  }];
  let dependentDialects = ["mlir::gpu::GPUDialect"];
}

defvar vulkanDeviceOptions = [
  Option<"subgroupSize", "subgroup-size", "unsigned", "32",
         "The device's subgroup size">,
  ListOption<"capabilities", "capabilities", "std::string",
             "The device's SPIR-V capabilities in addition to Shader">
];

def VulkanAbi : Pass<"redcheck-vulkan-abi", "mlir::ModuleOp"> {
  let summary = "Prepare kernels for any conversion to Vulkan SPIR-V";
  let description = [{
    Attaches the target environment and each kernel's workgroup size, passes
    memrefs of dynamic shape as flat buffers with their sizes, and converts
    attributions to allocations.
  }];
  let options = vulkanDeviceOptions;
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::memref::MemRefDialect",
    "mlir::spirv::SPIRVDialect"
  ];
}

def GpuToSpirv : Pass<"redcheck-gpu-to-spirv", "mlir::ModuleOp"> {
  let summary = "Convert each gpu.module to one valid Vulkan spirv.module";
  let description = [{
    Uses the upstream conversion patterns, except where they are missing or
    incorrect. As in the upstream pass, the `spirv.module` is inserted next to
    the `gpu.module`, which the launches still reference.
  }];
  let options = vulkanDeviceOptions # [
    ListOption<"preserveSpecials", "preserve-specials", "unsigned",
               "Float widths for which the device can preserve NaNs, "
               "infinities and signed zeros">,
    ListOption<"preserveSubnormals", "preserve-subnormals", "unsigned",
               "Float widths for which the device can preserve subnormals">,
    disjointArgs
  ];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect", "mlir::spirv::SPIRVDialect"
  ];
}

def FinalizeSpirv : Pass<"redcheck-finalize-spirv", "mlir::spirv::ModuleOp"> {
  let summary = "Prepare a spirv.module for serialization, unless already done";
  let description = [{
    Lowers the ABI attributes and deduces the version, capabilities and
    extensions, including the capability for 64-bit atomics.
  }];
  let dependentDialects = ["mlir::spirv::SPIRVDialect"];
}

#endif
