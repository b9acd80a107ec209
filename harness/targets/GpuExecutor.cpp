#include "harness/targets/GpuExecutor.h"

#include "core/Error.h"
#include "harness/InterpretedModule.h"
#include "harness/JitModule.h"
#include "harness/Toolchain.h"
#include "harness/targets/SharedStages.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/Launches.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace redcheck::harness {
namespace {

/// Records in a `WorkerStatus` that time is being spent in the driver.
class MonitoredLauncher : public machine::KernelLauncher {
public:
  MonitoredLauncher(std::unique_ptr<KernelLauncher> inner, WorkerStatus &status)
      : inner(std::move(inner)), status(status) {}

  bool launch(const machine::KernelLaunch &launch,
              machine::Execution &execution) override {
    WorkerStatus::Phase callerPhase = status.getPhase();
    status.setPhase(WorkerStatus::Phase::Driver);
    bool hasSucceeded = inner->launch(launch, execution);
    status.setPhase(callerPhase);
    return hasSucceeded;
  }

private:
  std::unique_ptr<KernelLauncher> inner;
  WorkerStatus &status;
};

} // namespace

llvm::Expected<std::string>
GpuExecutor::probeDriver(Target target, const std::string &deviceName,
                         const DeviceOptions &options) {
  auto candidate = std::make_unique<runners::RemoteDevice>(options.runnerPath,
                                                           target, deviceName);
  llvm::Expected<DeviceProfile> probed = candidate->start();
  candidate->stop();
  if (probed) {
    if (options.requireGpu && !probed->isHardware)
      return createError(
          "--require-gpu rejects {0} ({1}), which runs on the CPU",
          probed->executor, probed->description);
    profile = std::move(*probed);
    device = std::move(candidate);
    return "";
  }
  std::string reason = toString(probed.takeError());
  if (candidate->hasUnusableGpu && !options.emulate)
    return createError(
        "the GPU is unusable: {0}. To run without it, pass --emulate", reason);
  if (options.requireGpu)
    return createError("--require-gpu is given, and there is no GPU: {0}",
                       reason);
  return reason;
}

llvm::Expected<Binaries> GpuExecutor::collectBinaries(ModuleOp module) const {
  llvm::SetVector<Operation *> kernelModules;
  module.walk([&](gpu::LaunchFuncOp launch) {
    kernelModules.insert(SymbolTable::lookupNearestSymbolFrom(
        launch, launch.getKernelModuleName()));
  });
  Binaries binaries;
  for (Operation *kernelModule : kernelModules)
    if (llvm::Error error =
            extractBinary(kernelModule)
                .moveInto(
                    binaries[SymbolTable::getSymbolName(kernelModule).str()]))
      return std::move(error);
  return binaries;
}

GpuExecutor::LauncherOrError
GpuExecutor::createMonitoredLauncher(const Binaries &binaries,
                                     Toolchain &toolchain) const {
  LauncherOrError launcher = createLauncher(binaries, device.get());
  if (!launcher || !device)
    return launcher;
  return std::make_unique<MonitoredLauncher>(std::move(*launcher),
                                             toolchain.getStatus());
}

static bool hasLoweredHost(ModuleOp module) {
  return llvm::any_of(
      module.getOps<LLVM::LLVMFuncOp>(), [](Operation *function) {
        return lowering::findOp(function, llvm::IsaPred<gpu::LaunchFuncOp>);
      });
}

LoadedModule GpuExecutor::load(ModuleOp module, const LoadOptions &options,
                               Toolchain &toolchain) {
  toolchain.getStatus().setPhase(WorkerStatus::Phase::Compiling, {"codegen"});
  llvm::Expected<Binaries> binaries = collectBinaries(module);
  toolchain.getStatus().setPhase(WorkerStatus::Phase::Checking);
  if (!binaries)
    return {.failure = makeUnsupported(toString(binaries.takeError()))};
  for (const auto &[name, binary] : *binaries)
    if (std::optional<Diagnostic> failure =
            validateBinary(binary, options.runExpensiveChecks, toolchain))
      return {.failure = std::move(*failure)};
  if (hasLoweredHost(module))
    return loadWithNativeHost(module, *binaries, options.suspectPasses,
                              toolchain);
  LauncherOrError launcher = createMonitoredLauncher(*binaries, toolchain);
  if (!launcher)
    return {.failure = makeUnsupported(toString(launcher.takeError()))};
  return {.runnable =
              std::make_unique<InterpretedModule>(module, std::move(*launcher)),
          .binaries = std::move(*binaries)};
}

/// Replaces each `gpu.module` by a `gpu.binary`, which the upstream lowering of
/// launches requires, and registers the memref operands of each launch.
void GpuExecutor::prepareHostForLowering(ModuleOp module,
                                         const Binaries &binaries) const {
  for (auto gpuModule : llvm::to_vector(module.getOps<gpu::GPUModuleOp>())) {
    if (auto binary = binaries.find(std::string_view(gpuModule.getName()));
        binary != binaries.end())
      insertBinaryOp(gpuModule, binary->second);
    if (Operation *spirvModule = lowering::findConvertedSpirvModule(gpuModule))
      spirvModule->erase();
    gpuModule.erase();
  }
  module.walk([](gpu::LaunchFuncOp launch) {
    ImplicitLocOpBuilder builder(launch.getLoc(), launch);
    for (Value operand : launch.getKernelOperands())
      if (auto type = dyn_cast<MemRefType>(operand.getType())) {
        auto unrankedType = UnrankedMemRefType::get(type.getElementType(),
                                                    type.getMemorySpace());
        gpu::HostRegisterOp::create(
            builder, memref::CastOp::create(builder, unrankedType, operand));
      }
  });
}

static lowering::Pipeline getHostPipeline() {
  return llvm::cantFail(lowering::Pipeline::parse(
      llvm::formatv("func.func(gpu-async-region),{0},gpu-to-llvm,{1},"
                    "reconcile-unrealized-casts",
                    kComputationToLlvm, kMemoryToLlvm)
          .str()));
}

LoadedModule
GpuExecutor::loadWithNativeHost(ModuleOp module, const Binaries &binaries,
                                std::vector<std::string> suspectPasses,
                                Toolchain &toolchain) {
  LauncherOrError launcher = createMonitoredLauncher(binaries, toolchain);
  if (!launcher)
    return {.failure = makeUnsupported(toString(launcher.takeError()))};
  runners::GpuRuntime runtime(module, binaries, std::move(*launcher));
  lowering::OwnedModule host = module.clone();
  prepareHostForLowering(*host, binaries);
  lowering::CompileResult lowered =
      toolchain.getInProcessCompiler().run(getHostPipeline(), *host);
  toolchain.getStatus().setPhase(WorkerStatus::Phase::Checking);
  if (lowered.failure) {
    if (lowered.failure->verdict == Verdict::Rejected)
      lowered.failure->verdict = Verdict::Unsupported;
    return {.failure = std::move(*lowered.failure)};
  }
  return {.runnable = std::make_unique<JitModule>(
              *lowered.module, std::move(suspectPasses), toolchain.getStatus(),
              std::move(runtime)),
          .binaries = binaries,
          .nativeHost = std::move(lowered.module)};
}

} // namespace redcheck::harness
