#include "harness/InterpretedModule.h"

#include "lowering/passes/Launches.h"
#include "oracle/SpirvKernels.h"

using namespace mlir;

namespace redcheck::harness {

InterpretedModule::InterpretedModule(ModuleOp module,
                                     oracle::TranslateOptions options)
    : module(module), translateOptions(options) {
  auto kernels = std::make_unique<oracle::SpirvKernels>();
  for (auto gpuModule : module.getOps<gpu::GPUModuleOp>())
    if (auto spirvModule = cast_or_null<spirv::ModuleOp>(
            lowering::findConvertedSpirvModule(gpuModule)))
      if (llvm::Error error = kernels->add(gpuModule.getName(), spirvModule))
        launcherError = toString(std::move(error));
  launcher = std::move(kernels);
}

InterpretedModule::InterpretedModule(
    ModuleOp module, std::unique_ptr<machine::KernelLauncher> launcher)
    : module(module), translateOptions{.useExternalKernels = true},
      launcher(std::move(launcher)) {}

llvm::Expected<const oracle::Executable &>
InterpretedModule::getFunction(const std::string &name) {
  auto [entry, isNew] = functions.try_emplace(name, launcherError);
  if (isNew && launcherError.empty()) {
    if (auto executable =
            oracle::Executable::compile(module, name, translateOptions))
      entry->second = std::move(*executable);
    else
      entry->second = toString(executable.takeError());
  }
  if (const auto *errorMessage = std::get_if<std::string>(&entry->second))
    return llvm::createStringError(*errorMessage);
  return std::get<oracle::Executable>(entry->second);
}

/// A pass may change static sizes and layouts, so those are not compared.
static bool haveCompatibleTypes(const Signature &left, const Signature &right) {
  return std::ranges::equal(
      left, right, [](const ValueType &lhs, const ValueType &rhs) {
        return lhs.type == rhs.type && lhs.shape.size() == rhs.shape.size() &&
               lhs.isMemRef == rhs.isMemRef;
      });
}

Outcome InterpretedModule::run(const oracle::FunctionSignature &function,
                               const InputSet &inputs,
                               machine::RunOptions options) {
  llvm::Expected<const oracle::Executable &> executable =
      getFunction(function.name);
  if (!executable)
    return makeUnsupportedOutcome(toString(executable.takeError()));
  const oracle::FunctionSignature &signature = executable->getSignature();
  if (signature.validateInputs(inputs) ||
      !haveCompatibleTypes(signature.results, function.results))
    return makeUnsupportedOutcome("the type of @" + function.name +
                                  " has changed");
  options.launcher = launcher.get();
  return executable->run(inputs, options);
}

} // namespace redcheck::harness
