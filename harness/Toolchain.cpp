#include "harness/Toolchain.h"

#include "core/Error.h"

#include "llvm/Support/Program.h"

namespace redcheck::harness {

void Toolchain::reportPasses(lowering::Compiler &compiler,
                             WorkerStatus::Phase phase) {
  compiler.onPassesStart = [this,
                            phase](llvm::ArrayRef<llvm::StringRef> passes) {
    status->setPhase(phase, passes);
  };
}

llvm::Expected<std::unique_ptr<Toolchain>>
Toolchain::create(ToolchainOptions options) {
  auto toolchain = std::make_unique<Toolchain>();
  toolchain->context = lowering::createContext(options.dialects);
  toolchain->inProcessCompiler =
      lowering::createInProcessCompiler(*toolchain->context);
  toolchain->reportPasses(*toolchain->inProcessCompiler,
                          WorkerStatus::Phase::Compiling);
  if (!options.tool.empty()) {
    if (llvm::Error error =
            lowering::createExternalCompiler(options.tool, options.plugins,
                                             *toolchain->context)
                .moveInto(toolchain->externalCompiler))
      return std::move(error);
    toolchain->reportPasses(*toolchain->externalCompiler,
                            WorkerStatus::Phase::ExternalCompiler);
  }
  for (const TargetInfo &info : kTargets)
    toolchain->executors.push_back(createExecutor(info.target));
  for (const auto &[target, profile] : options.profiles) {
    toolchain->executors[static_cast<size_t>(target)]->profile = profile;
    toolchain->probedTargets.insert(target);
  }
  if (llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName("ptxas"))
    toolchain->ptxasPath = *path;
  toolchain->options = std::move(options);
  if (!toolchain->options.deferPlugins)
    if (llvm::Error error = toolchain->loadPlugins())
      return std::move(error);
  return toolchain;
}

llvm::Error Toolchain::loadPlugins() {
  if (externalCompiler)
    return llvm::Error::success();
  return lowering::loadPlugins(std::exchange(options.plugins, {}), *context);
}

llvm::Expected<Executor &> Toolchain::getExecutor(Target target) {
  Executor &executor = *executors[static_cast<size_t>(target)];
  if (probedTargets.contains(target))
    return executor;
  if (llvm::Error error = executor.probe(options.devices))
    return createError("the target {0} is unavailable: {1}",
                       stringifyTarget(target), toString(std::move(error)));
  probedTargets.insert(target);
  return executor;
}

std::optional<Target>
Toolchain::findConvertedTarget(mlir::ModuleOp module) const {
  // The host code of a GPU program may be in the LLVM dialect too, so the
  // kernels decide.
  for (TargetKind kind : {TargetKind::Gpu, TargetKind::Jit})
    for (const TargetInfo &info : kTargets)
      if (info.kind == kind &&
          getUnprobedExecutor(info.target).isConvertedForTarget(module))
        return info.target;
  return std::nullopt;
}

} // namespace redcheck::harness
