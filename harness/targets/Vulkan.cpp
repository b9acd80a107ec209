#include "core/Error.h"
#include "harness/targets/GpuExecutor.h"
#include "harness/targets/SharedStages.h"
#include "lowering/passes/Launches.h"
#include "oracle/SpirvKernels.h"
#include "runners/DeviceKernels.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace redcheck::harness {

/// Returns " name=a,b", or an empty string if there are no widths.
static std::string formatWidthsOption(StringRef name,
                                      ArrayRef<unsigned> widths) {
  return widths.empty()
             ? ""
             : llvm::formatv(" {0}={1:$[,]}", name,
                             llvm::make_range(widths.begin(), widths.end()))
                   .str();
}

namespace {

class VulkanExecutor : public GpuExecutor {
public:
  llvm::Error probe(const DeviceOptions &options) override {
    llvm::Expected<std::string> reason = probeDriver(
        Target::Vulkan, options.emulate ? "llvmpipe" : options.vulkanDevice,
        options);
    if (!reason || usesDriver())
      return reason.takeError();
    return createError(
        "{0}. Without a GPU, install lavapipe: on Debian, mesa-vulkan-drivers",
        *reason);
  }

  bool isConvertedForTarget(ModuleOp module) const override {
    return llvm::any_of(module.getOps<gpu::GPUModuleOp>(),
                        lowering::findConvertedSpirvModule) ||
           hasTargetBinary<spirv::TargetEnvAttr>(module);
  }

  Operation *findUnconvertedOp(ModuleOp module) const override {
    for (auto gpuModule : module.getOps<gpu::GPUModuleOp>()) {
      Operation *spirvModule = lowering::findConvertedSpirvModule(gpuModule);
      if (!spirvModule)
        return gpuModule;
      if (Operation *op = findOpOutsideDialects(spirvModule, {"spirv"}))
        return op;
    }
    return nullptr;
  }

  /// The upstream conversion uses a 32-bit index by default. The reference
  /// lowering does so only if the device has no 64-bit integers.
  bool mayNarrowIndex(bool isConversionUnderTest) const override {
    return isConversionUnderTest || !profile.hasCapability("Int64");
  }

  machine::FloatRules getFloatRules() const override {
    return machine::FloatRules::Vulkan;
  }

  std::optional<Diagnostic> validateBinary(std::string_view binary, bool,
                                           const Toolchain &) const override {
    if (std::optional<std::string> error = runners::validateSpirv(binary))
      return makeVerifierError("spirv-val: " + *error);
    return std::nullopt;
  }

  LauncherOrError createLauncher(const Binaries &binaries,
                                 runners::Device *device) const override {
    return runners::createSpirvLauncher(binaries, profile, *device);
  }

  LauncherOrError
  createInterpretingLauncher(const Binaries &binaries,
                             MLIRContext &context) const override {
    auto kernels = std::make_unique<oracle::SpirvKernels>();
    for (const auto &[name, binary] : binaries)
      if (llvm::Error error = kernels->add(name, binary, context))
        return std::move(error);
    return std::move(kernels);
  }

private:
  std::string formatDeviceOptions() const {
    return llvm::formatv("subgroup-size={0} capabilities={1}",
                         profile.subgroupSize,
                         llvm::join(profile.capabilities, ","));
  }

  std::optional<std::string>
  getStageText(lowering::Stage stage, const TestConfig &config) const override {
    switch (stage) {
    case lowering::Stage::Expand:
      return llvm::formatv("redcheck-expand-gpu-reductions{{linear-lanes=false "
                           "subgroup-size={0}},redcheck-vulkan-abi{{{1}}",
                           profile.hasFullSubgroups ? profile.subgroupSize : 1,
                           formatDeviceOptions());
    case lowering::Stage::Convert:
      return llvm::formatv(
          "redcheck-gpu-to-spirv{{{0}{1}{2} {3}}", formatDeviceOptions(),
          formatWidthsOption("preserve-specials",
                             profile.specialPreservingWidths),
          formatWidthsOption("preserve-subnormals",
                             profile.subnormalPreservingWidths),
          formatDisjointArgsOption(config));
    case lowering::Stage::Codegen:
      return "spirv.module(redcheck-finalize-spirv)";
    default:
      return getGpuDialectStage(stage, config, profile.subgroupSize);
    }
  }

  llvm::Expected<std::string>
  extractBinary(Operation *kernelModule) const override {
    if (auto binary = dyn_cast<gpu::BinaryOp>(kernelModule))
      for (auto object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
        if (isa<spirv::TargetEnvAttr>(object.getTarget()))
          return object.getObject().str();
    auto gpuModule = dyn_cast<gpu::GPUModuleOp>(kernelModule);
    Operation *spirvModule =
        gpuModule ? lowering::findConvertedSpirvModule(gpuModule) : nullptr;
    if (!spirvModule)
      return createError("@{0} was not compiled to SPIR-V",
                         SymbolTable::getSymbolName(kernelModule).getValue());
    lowering::FirstErrorHandler handler(kernelModule->getContext());
    SmallVector<uint32_t> words;
    if (failed(spirv::serialize(cast<spirv::ModuleOp>(spirvModule), words)))
      return createError("cannot serialize the SPIR-V: {0}",
                         handler.getMessage());
    return std::string(reinterpret_cast<const char *>(words.data()),
                       words.size_in_bytes());
  }

  void insertBinaryOp(gpu::GPUModuleOp gpuModule,
                      StringRef code) const override {
    ImplicitLocOpBuilder builder(gpuModule.getLoc(), gpuModule);
    Attribute object =
        gpu::ObjectAttr::get(spirv::lookupTargetEnvOrDefault(gpuModule),
                             gpu::CompilationTarget::Binary,
                             builder.getStringAttr(code), nullptr, nullptr);
    gpu::BinaryOp::create(builder, gpuModule.getName(), nullptr, object);
  }
};

} // namespace

std::unique_ptr<Executor> createVulkanExecutor() {
  return std::make_unique<VulkanExecutor>();
}

} // namespace redcheck::harness
