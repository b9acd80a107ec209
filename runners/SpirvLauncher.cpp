#include "runners/DeviceKernels.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVEnums.h"
#include "llvm/Support/FormatVariadic.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp>

#include <set>

namespace redcheck::runners {

static std::vector<uint32_t> getSpirvWords(std::string_view binary) {
  std::vector<uint32_t> words(binary.size() / sizeof(uint32_t));
  std::memcpy(words.data(), binary.data(), words.size() * sizeof(uint32_t));
  return words;
}

std::optional<std::string> validateSpirv(std::string_view binary) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_2);
  std::string errorMessage;
  tools.SetMessageConsumer([&](spv_message_level_t level, const char *,
                               const spv_position_t &, const char *message) {
    if (level <= SPV_MSG_ERROR && errorMessage.empty())
      errorMessage = llvm::StringRef(message).split('\n').first;
  });
  if (tools.Validate(getSpirvWords(binary)))
    return std::nullopt;
  return errorMessage;
}

namespace {

/// The properties of a valid SPIR-V module, collected from its instructions.
struct SpirvModuleInfo {
  explicit SpirvModuleInfo(std::string_view binary) {
    constexpr size_t kHeaderWordCount = 5;
    std::vector<uint32_t> words = getSpirvWords(binary);
    for (size_t offset = kHeaderWordCount; offset < words.size();
         offset += words[offset] >> spv::WordCountShift) {
      auto opcode = spv::Op(words[offset] & spv::OpCodeMask);
      if (opcode == spv::OpCapability)
        capabilities.push_back(
            stringifyCapability(mlir::spirv::Capability(words[offset + 1])));
      if (opcode == spv::OpEntryPoint)
        entryPoints.emplace(reinterpret_cast<const char *>(&words[offset + 3]));
      mayAlias |= opcode == spv::OpDecorate &&
                  words[offset + 2] == spv::DecorationAliased;
      addWorkgroupMemory(
          opcode, std::span(words).subspan(
                      offset + 1, (words[offset] >> spv::WordCountShift) - 1));
      properties.hasCrossThreadOps |=
          (opcode >= spv::OpAtomicExchange && opcode <= spv::OpAtomicXor) ||
          (opcode >= spv::OpGroupNonUniformBroadcast &&
           opcode <= spv::OpGroupNonUniformQuadSwap) ||
          (opcode == spv::OpVariable &&
           words[offset + 3] == spv::StorageClassWorkgroup);
    }
  }

  /// Tracks the sizes of types, and adds those of workgroup variables to
  /// `properties`. `operands` are the words after the opcode.
  void addWorkgroupMemory(spv::Op opcode, std::span<const uint32_t> operands) {
    switch (opcode) {
    case spv::OpTypeBool:
      sizesById[operands[0]] = 4;
      break;
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
      sizesById[operands[0]] = operands[1] / 8;
      break;
    case spv::OpTypeVector:
      sizesById[operands[0]] = sizesById[operands[1]] * operands[2];
      break;
    case spv::OpConstant:
      sizesById[operands[1]] = operands[2];
      break;
    case spv::OpTypeArray:
      sizesById[operands[0]] = sizesById[operands[1]] * sizesById[operands[2]];
      break;
    case spv::OpTypeStruct:
      for (uint32_t member : operands.subspan(1))
        sizesById[operands[0]] += sizesById[member];
      break;
    case spv::OpTypePointer:
      sizesById[operands[0]] = sizesById[operands[2]];
      break;
    case spv::OpVariable:
      if (operands[2] == spv::StorageClassWorkgroup)
        properties.sharedBytes += sizesById[operands[0]];
      break;
    default:
      break;
    }
  }

  /// The byte size of each type or its pointee, and the value of each constant.
  std::map<uint32_t, uint64_t> sizesById;
  std::vector<llvm::StringRef> capabilities;
  std::set<std::string, std::less<>> entryPoints;
  KernelProperties properties;
  bool mayAlias = false;
};

class SpirvLauncher : public machine::KernelLauncher {
public:
  SpirvLauncher(DeviceProfile profile, Device &device)
      : profile(std::move(profile)), device(device) {}

  llvm::Error addModule(const std::string &name, const std::string &binary) {
    SpirvModuleInfo moduleInfo(binary);
    for (llvm::StringRef capability : moduleInfo.capabilities)
      if (capability != "Shader" && capability != "Matrix" &&
          !capability.ends_with("Preserve") &&
          !profile.hasCapability(capability))
        return llvm::createStringError(
            "the device does not support the SPIR-V capability " + capability);
    modules.try_emplace(name, binary, std::move(moduleInfo));
    return llvm::Error::success();
  }

  bool launch(const machine::KernelLaunch &launch,
              machine::Execution &execution) override {
    const auto &[binary, moduleInfo] = modules.find(launch.module)->second;
    if (!moduleInfo.entryPoints.contains(launch.kernel)) {
      execution.fail(FailureKind::MissingKernel,
                     llvm::formatv("@{0} is launched, but is not in the SPIR-V",
                                   launch.kernel)
                         .str());
      return false;
    }
    if (!validateAndRecordLaunch(launch, profile, moduleInfo.properties,
                                 execution))
      return false;
    std::vector<KernelParameter> parameters;
    std::set<machine::Address> boundAllocations;
    for (const machine::KernelArgument &argument : launch.arguments) {
      machine::Address base = argument.view.base;
      if (argument.isMemRef &&
          !boundAllocations.insert(machine::getBaseAddress(base)).second &&
          !moduleInfo.mayAlias) {
        execution.fail(FailureKind::Unsupported,
                       llvm::formatv("the memref arguments of @{0} alias, but "
                                     "are not decorated with Aliased",
                                     launch.kernel)
                           .str());
        return false;
      }
      parameters.push_back(
          {argument.isMemRef ? machine::Value::fromBits(base) : argument.scalar,
           argument.isMemRef});
    }
    return device.launch(binary, launch, parameters, execution);
  }

private:
  DeviceProfile profile;
  Device &device;
  std::map<std::string, std::pair<std::string, SpirvModuleInfo>, std::less<>>
      modules;
};

} // namespace

llvm::Expected<std::unique_ptr<machine::KernelLauncher>>
createSpirvLauncher(const Binaries &modules, const DeviceProfile &profile,
                    Device &device) {
  auto launcher = std::make_unique<SpirvLauncher>(profile, device);
  for (const auto &[name, binary] : modules)
    if (llvm::Error error = launcher->addModule(name, binary))
      return std::move(error);
  return std::move(launcher);
}

} // namespace redcheck::runners
