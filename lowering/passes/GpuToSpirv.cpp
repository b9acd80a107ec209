#include "lowering/passes/DependenceAnalysis.h"
#include "lowering/passes/Launches.h"
#include "lowering/passes/Passes.h"
#include "lowering/passes/Reductions.h"
#include "lowering/passes/SpirvWorkarounds.h"

#include "mlir/Conversion/ArithToSPIRV/ArithToSPIRV.h"
#include "mlir/Conversion/FuncToSPIRV/FuncToSPIRV.h"
#include "mlir/Conversion/GPUToSPIRV/GPUToSPIRV.h"
#include "mlir/Conversion/IndexToSPIRV/IndexToSPIRV.h"
#include "mlir/Conversion/MathToSPIRV/MathToSPIRV.h"
#include "mlir/Conversion/MemRefToSPIRV/MemRefToSPIRV.h"
#include "mlir/Conversion/SCFToSPIRV/SCFToSPIRV.h"
#include "mlir/Conversion/UBToSPIRV/UBToSPIRV.h"
#include "mlir/Conversion/VectorToSPIRV/VectorToSPIRV.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_GPUTOSPIRV
#include "lowering/passes/Passes.h.inc"

/// Converts a copy of `source` to a `spirv.module`, which is inserted next to
/// `source`.
static LogicalResult convertGpuModule(gpu::GPUModuleOp source) {
  // The upstream patterns for these ops produce SPIR-V that Vulkan forbids, or
  // do not propagate NaNs.
  WalkResult walkResult = source.walk([](Operation *op) -> WalkResult {
    if (isa<gpu::AllReduceOp, gpu::SubgroupReduceOp>(op))
      return op->emitOpError(
          "must first be expanded by redcheck-expand-gpu-reductions");
    return WalkResult::advance();
  });
  if (walkResult.wasInterrupted())
    return failure();
  Operation *copy = OpBuilder(source).clone(*source);
  applySpirvWorkarounds(copy);
  spirv::MemorySpaceToStorageClassMap memorySpaceMap =
      spirv::mapMemorySpaceToVulkanStorageClass;
  spirv::MemorySpaceToStorageClassConverter storageClasses(memorySpaceMap);
  spirv::convertMemRefTypesAndAttrs(copy, storageClasses);

  spirv::TargetEnvAttr environment = spirv::lookupTargetEnvOrDefault(copy);
  SPIRVConversionOptions options;
  options.use64bitIndex =
      spirv::TargetEnv(environment).allows(spirv::Capability::Int64);
  // Emulating an unsupported type with a wider one would change results and
  // memory layouts.
  options.emulateLT32BitScalarTypes = false;
  options.emulateUnsupportedFloatTypes = false;
  SPIRVTypeConverter converter(environment, options);

  RewritePatternSet patterns(source.getContext());
  ScfToSPIRVContext scfContext;
  populateSynchronizationPatterns(source, converter, patterns);
  populateGPUToSPIRVPatterns(converter, patterns);
  populateSCFToSPIRVPatterns(converter, scfContext, patterns);
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  arith::populateArithToSPIRVPatterns(converter, patterns);
  index::populateIndexToSPIRVPatterns(converter, patterns);
  ub::populateUBToSPIRVConversionPatterns(converter, patterns);
  populateMathToSPIRVPatterns(converter, patterns);
  populateMemRefToSPIRVPatterns(converter, patterns);
  populateFuncToSPIRVPatterns(converter, patterns);
  populateBuiltinFuncToSPIRVPatterns(converter, patterns);
  populateVectorToSPIRVPatterns(converter, patterns);
  return applyFullConversion(copy, *SPIRVConversionTarget::get(environment),
                             std::move(patterns));
}

/// Adds `no_contraction` decorations and float-control execution modes. Without
/// them, a driver may fold and fuse floating-point ops and flush subnormals.
/// `specialValueWidths` and `subnormalWidths` list the bit widths for which the
/// device supports each mode.
static void addFloatControls(spirv::ModuleOp module,
                             ArrayRef<unsigned> specialValueWidths,
                             ArrayRef<unsigned> subnormalWidths) {
  SetVector<unsigned> widths;
  module.walk([&](Operation *op) {
    for (Type type : op->getResultTypes())
      if (auto floatType = dyn_cast<FloatType>(getElementTypeOrSelf(type)))
        widths.insert(floatType.getWidth());
    if (isa<spirv::FAddOp, spirv::FSubOp, spirv::FMulOp, spirv::FDivOp>(op))
      op->setAttr("no_contraction", UnitAttr::get(op->getContext()));
  });
  auto b = Builder::atBlockEnd(module.getLoc(), module.getBody());
  auto addExecutionMode = [&](ArrayRef<unsigned> supportedWidths,
                              spirv::ExecutionMode mode,
                              spirv::Capability capability) {
    for (unsigned width : widths) {
      if (!llvm::is_contained(supportedWidths, width))
        continue;
      for (auto entry : llvm::to_vector(module.getOps<spirv::EntryPointOp>()))
        spirv::ExecutionModeOp::create(
            b, module.lookupSymbol<spirv::FuncOp>(entry.getFn()), mode,
            ArrayRef<int32_t>{int32_t(width)});
      declareSpirvFeature(module, capability,
                          spirv::Extension::SPV_KHR_float_controls);
    }
  };
  addExecutionMode(specialValueWidths,
                   spirv::ExecutionMode::SignedZeroInfNanPreserve,
                   spirv::Capability::SignedZeroInfNanPreserve);
  addExecutionMode(subnormalWidths, spirv::ExecutionMode::DenormPreserve,
                   spirv::Capability::DenormPreserve);
}

/// Marks all bound variables as aliased. A driver otherwise assumes that
/// different bindings refer to disjoint memory.
static void markBindingsAliased(spirv::ModuleOp module) {
  for (auto variable : module.getOps<spirv::GlobalVariableOp>())
    if (variable.getBinding())
      variable->setAttr("aliased", UnitAttr::get(module.getContext()));
}

namespace {

struct GpuToSpirv : impl::GpuToSpirvBase<GpuToSpirv> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    OpPassManager preparePasses(ModuleOp::getOperationName());
    preparePasses.addPass(createVulkanAbi(
        {subgroupSize,
         SmallVector<std::string>(capabilities.begin(), capabilities.end())}));
    if (failed(runPipeline(preparePasses, module)))
      return signalPassFailure();

    OpPassManager finalizePasses(spirv::ModuleOp::getOperationName());
    finalizePasses.addPass(createFinalizeSpirv());
    for (auto source : llvm::to_vector(module.getOps<gpu::GPUModuleOp>())) {
      if (findConvertedSpirvModule(source))
        continue;
      if (failed(convertGpuModule(source)) ||
          failed(runPipeline(finalizePasses, findConvertedSpirvModule(source))))
        return signalPassFailure();
      auto convertedModule =
          cast<spirv::ModuleOp>(findConvertedSpirvModule(source));
      addFloatControls(convertedModule, preserveSpecials, preserveSubnormals);
      if (!disjointArgs || mayHaveAliasedArguments(source))
        markBindingsAliased(convertedModule);
    }
  }

  bool mayHaveAliasedArguments(gpu::GPUModuleOp source) {
    DependenceAnalysis analysis(getOperation(), disjointArgs);
    for (auto kernel : source.getOps<gpu::GPUFuncOp>())
      for (gpu::LaunchFuncOp launch : findLaunches(kernel, getOperation())) {
        auto buffers = llvm::filter_to_vector(
            launch.getKernelOperands(),
            [](Value operand) { return isa<MemRefType>(operand.getType()); });
        for (auto [index, buffer] : llvm::enumerate(buffers))
          for (Value previousBuffer : ArrayRef(buffers).take_front(index))
            if (!analysis.areDisjoint(previousBuffer, buffer))
              return true;
      }
    return false;
  }
};

} // namespace
} // namespace redcheck::lowering
