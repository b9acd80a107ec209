#include "core/Error.h"
#include "harness/Toolchain.h"
#include "harness/targets/GpuExecutor.h"
#include "harness/targets/SharedStages.h"
#include "runners/DeviceKernels.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;

namespace redcheck::harness {
namespace {

class CudaExecutor : public GpuExecutor {
public:
  llvm::Error probe(const DeviceOptions &options) override {
    std::string description = "selected by --emulate";
    if (!options.emulate) {
      llvm::Expected<std::string> reason =
          probeDriver(Target::Cuda, /*deviceName=*/"", options);
      if (!reason || usesDriver())
        return reason.takeError();
      description = "no GPU: " + *reason;
    }
    profile = {.executor = "ptx-emulator", .description = description};
    return llvm::Error::success();
  }

  bool isConvertedForTarget(ModuleOp module) const override {
    for (auto gpuModule : module.getOps<gpu::GPUModuleOp>())
      for (auto function : gpuModule.getOps<LLVM::LLVMFuncOp>())
        if (function->hasAttr(NVVM::NVVMDialect::getKernelFuncAttrName()))
          return true;
    return hasTargetBinary<NVVM::NVVMTargetAttr>(module);
  }

  Operation *findUnconvertedOp(ModuleOp module) const override {
    for (auto gpuModule : module.getOps<gpu::GPUModuleOp>())
      if (Operation *op = findOpOutsideDialects(gpuModule, {"llvm", "nvvm"}))
        return op;
    return nullptr;
  }

  /// LLVM may shrink or remove a shared array, so the PTX need not show its
  /// size.
  std::optional<Fault> checkKernelLimits(ModuleOp module) const override {
    std::optional<Fault> fault;
    auto checkKernel = [&](auto kernel) {
      uint64_t byteCount = 0;
      for (Value array : kernel.getWorkgroupAttributions())
        if (auto type = cast<MemRefType>(array.getType());
            type.hasStaticShape())
          byteCount +=
              type.getNumElements() *
              DataLayout().getTypeSize(type.getElementType()).getFixedValue();
      if (!fault)
        fault = runners::validateSharedMemory("a kernel", byteCount, profile);
    };
    module.walk([&](gpu::GPUFuncOp kernel) { checkKernel(kernel); });
    module.walk([&](gpu::LaunchOp kernel) { checkKernel(kernel); });
    return fault;
  }

  std::optional<Diagnostic>
  validateBinary(std::string_view binary, bool runExpensiveChecks,
                 const Toolchain &toolchain) const override {
    if (!runExpensiveChecks || toolchain.getPtxasPath().empty())
      return std::nullopt;
    std::optional<runners::PtxasError> error =
        runners::validatePtx(toolchain.getPtxasPath(), binary);
    if (!error)
      return std::nullopt;
    std::string message = "ptxas: " + error->message;
    return error->isInvalid ? makeVerifierError(message)
                            : makeUnsupported(message);
  }

  LauncherOrError createLauncher(const Binaries &binaries,
                                 runners::Device *device) const override {
    return runners::createPtxLauncher(binaries, profile, device);
  }

  LauncherOrError createInterpretingLauncher(const Binaries &binaries,
                                             MLIRContext &) const override {
    return createLauncher(binaries, /*device=*/nullptr);
  }

private:
  std::optional<std::string>
  getStageText(lowering::Stage stage, const TestConfig &config) const override {
    switch (stage) {
    case lowering::Stage::Convert:
      // Converting arith first keeps min and max from needing libdevice.
      return "gpu.module(redcheck-portable-arith,convert-scf-to-cf,"
             "convert-arith-to-llvm,convert-gpu-to-nvvm,"
             "reconcile-unrealized-casts)";
    case lowering::Stage::Codegen:
      // A newer device can compile the PTX of an older one.
      return llvm::formatv(
          "nvvm-attach-target{{chip=sm_{0} features=+ptx70 O={1}},"
          "redcheck-emit-ptx,gpu-module-to-binary{{format=isa}",
          std::min(profile.computeCapability, 80U), config.optimize ? 2 : 0);
    default:
      return getGpuDialectStage(stage, config, profile.subgroupSize);
    }
  }

  llvm::Expected<std::string>
  extractBinary(Operation *kernelModule) const override {
    if (auto binary = dyn_cast<gpu::BinaryOp>(kernelModule))
      for (auto object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
        if (isa<NVVM::NVVMTargetAttr>(object.getTarget()) &&
            object.getFormat() == gpu::CompilationTarget::Assembly)
          return object.getObject().str();
    return createError("@{0} was not compiled to PTX text",
                       SymbolTable::getSymbolName(kernelModule).getValue());
  }
};

} // namespace

std::unique_ptr<Executor> createCudaExecutor() {
  return std::make_unique<CudaExecutor>();
}

} // namespace redcheck::harness
