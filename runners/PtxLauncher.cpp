#include "runners/DeviceKernels.h"
#include "runners/ptx/Translator.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::runners {

using machine::KernelLaunch;
using machine::Value;

/// Expands the arguments of `launch` into kernel parameters. As in the upstream
/// conversion, a memref becomes the fields of its descriptor, or one address if
/// `useBarePointers` is true.
static std::vector<KernelParameter> flattenArguments(const KernelLaunch &launch,
                                                     bool useBarePointers) {
  std::vector<KernelParameter> parameters;
  for (const machine::KernelArgument &argument : launch.arguments) {
    const machine::View &view = argument.view;
    if (!argument.isMemRef) {
      parameters.push_back({argument.scalar});
      continue;
    }
    parameters.insert(parameters.end(), useBarePointers ? 1 : 2,
                      {Value::fromBits(view.base), true});
    if (useBarePointers)
      continue;
    parameters.push_back({Value::fromBits(view.getOffset())});
    for (int64_t sizeOrStride :
         llvm::concat<const int64_t>(view.sizes, view.strides))
      parameters.push_back({Value::fromBits(sizeOrStride)});
  }
  return parameters;
}

static bool containsCrossThreadOps(const ptx::Entry &entry) {
  return llvm::any_of(entry.body, [](const ptx::Statement &statement) {
    return llvm::is_contained<llvm::StringRef>(
               {"shfl", "redux", "atom", "red"},
               statement.name.split('.').first) ||
           statement.name.starts_with("ld.shared");
  });
}

/// Returns the total byte size of the static shared arrays that `entry` refers
/// to.
static uint64_t countSharedBytes(const ptx::Module &module,
                                 const ptx::Entry &entry) {
  llvm::StringMap<uint64_t> uncountedArraySizes;
  auto declareArray = [&](const ptx::Variable &variable) {
    unsigned bitCount = 0;
    if (variable.space == "shared" &&
        !variable.type.drop_until(llvm::isDigit).consumeInteger(10, bitCount))
      uncountedArraySizes[variable.name] = llvm::SaturatingMultiply<uint64_t>(
          variable.elementCount, bitCount / 8);
  };
  llvm::for_each(module.variables, declareArray);
  uint64_t byteCount = 0;
  for (const ptx::Statement &statement : entry.body) {
    if (statement.kind == ptx::Statement::Kind::Declaration)
      declareArray(statement.variable);
    for (const ptx::Operand &operand : statement.operands)
      for (llvm::StringRef name : operand.parts)
        if (auto array = uncountedArraySizes.find(name);
            array != uncountedArraySizes.end())
          byteCount =
              llvm::SaturatingAdd(byteCount, std::exchange(array->second, 0));
  }
  return byteCount;
}

namespace {

class PtxLauncher : public machine::KernelLauncher {
public:
  PtxLauncher(Binaries modules, DeviceProfile profile, Device *gpu)
      : modules(std::move(modules)), profile(std::move(profile)), gpu(gpu) {}

  llvm::Error loadModules() {
    for (const auto &[name, text] : modules) {
      llvm::Expected<ptx::Module> module = ptx::parseModule(text);
      if (!module)
        return module.takeError();
      for (const ptx::Entry &entry : module->entries) {
        Entry &loadedKernel = entries[name + "::" + entry.name.str()];
        loadedKernel = {
            text,
            entry.parameters.size(),
            entry.maxThreads,
            {countSharedBytes(*module, entry), containsCrossThreadOps(entry)},
            {}};
        if (gpu)
          continue;
        if (llvm::Error error = ptx::translateKernel(*module, entry)
                                    .moveInto(loadedKernel.emulatedKernel))
          return error;
      }
    }
    return llvm::Error::success();
  }

  bool launch(const KernelLaunch &launch,
              machine::Execution &execution) override {
    auto reportFault = [&](FailureKind kind, const llvm::Twine &errorMessage) {
      execution.fail(
          kind, ("@" + llvm::Twine(launch.kernel) + " " + errorMessage).str());
      return false;
    };
    auto it =
        entries.find((llvm::Twine(launch.module) + "::" + launch.kernel).str());
    if (it == entries.end())
      return reportFault(FailureKind::MissingKernel,
                         "is launched, but is not in the PTX");
    const Entry &entry = it->second;
    if (!validateAndRecordLaunch(launch, profile, entry.properties, execution))
      return false;
    // The emulator uses the limit of sm_80. On a GPU, the driver checks the
    // limit.
    constexpr uint64_t kMaxEmulatedSharedBytes = 163 << 10;
    if (uint64_t sharedBytes =
            entry.properties.sharedBytes + launch.shape.dynamicSharedBytes;
        !gpu && sharedBytes > kMaxEmulatedSharedBytes)
      return reportFault(FailureKind::SharedMemoryOverflow,
                         llvm::formatv("requires {0} bytes of shared memory, "
                                       "and the limit of the device is {1}",
                                       sharedBytes, kMaxEmulatedSharedBytes));
    if (entry.maxThreads && getVolume(launch.shape.block) > entry.maxThreads)
      return reportFault(FailureKind::InvalidBlockSize,
                         llvm::formatv("is compiled for at most {0} threads",
                                       entry.maxThreads));
    std::vector<KernelParameter> parameters = flattenArguments(
        launch, entry.parameterCount == launch.arguments.size());
    if (parameters.size() != entry.parameterCount)
      return reportFault(
          FailureKind::KernelAbiMismatch,
          llvm::formatv("takes {0} parameters, but the launch passes {1}",
                        entry.parameterCount, parameters.size()));
    if (gpu)
      return gpu->launch(entry.text, launch, parameters, execution);

    const machine::Program &program = entry.emulatedKernel.program;
    std::vector<Value> regs = program.registers;
    for (auto [declaration, parameter] :
         llvm::zip_equal(entry.emulatedKernel.parameters, parameters))
      regs[declaration.reg].set(parameter.value.bits &
                                    getBitMask(declaration.width),
                                parameter.value.valueFlags);
    return runGrid(execution, program, program.code.data(), regs.data(),
                   launch.shape);
  }

private:
  struct Entry {
    std::string_view text;
    size_t parameterCount = 0;
    int64_t maxThreads = 0;
    KernelProperties properties;
    ptx::Kernel emulatedKernel;
  };

  Binaries modules;
  DeviceProfile profile;
  Device *gpu;
  std::map<std::string, Entry> entries;
};

} // namespace

llvm::Expected<std::unique_ptr<machine::KernelLauncher>>
createPtxLauncher(const Binaries &modules, const DeviceProfile &profile,
                  Device *gpu) {
  auto launcher = std::make_unique<PtxLauncher>(modules, profile, gpu);
  if (llvm::Error error = launcher->loadModules())
    return std::move(error);
  return std::move(launcher);
}

} // namespace redcheck::runners
