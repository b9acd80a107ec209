#include "harness/SelfCheck.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/Output.h"
#include "tools/redcheck/SharedOptions.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::cli {

CommandResult runDoctorCommand(const Options &options,
                               harness::Toolchain &toolchain) {
  results::Json object = {{"mlir", LLVM_VERSION_STRING}, {"ptxas", nullptr}};
  std::string text = "MLIR " LLVM_VERSION_STRING "\n";
  bool isRequiredGpuMissing = false;
  for (const TargetInfo &info : kTargets) {
    harness::Sandbox sandbox(toolchain, getTimeout(options));
    if (llvm::Error error = runSelfCheck(info.target, sandbox)) {
      std::string message = toString(std::move(error));
      isRequiredGpuMissing |= options.requireGpu && isGpu(info.target);
      object["targets"][info.name] = {{"available", false},
                                      {"problem", message}};
      text += llvm::formatv("{0,-8}fails  {1}\n", info.name, message);
      continue;
    }
    const DeviceProfile &device =
        llvm::cantFail(toolchain.getExecutor(info.target)).profile;
    object["targets"][info.name] = {{"available", true},
                                    {"executor", device.executor},
                                    {"device", device.description}};
    text += llvm::formatv("{0,-8}works  {1} ({2})\n", info.name,
                          device.executor, device.description);
  }
  if (const std::string &ptxas = toolchain.getPtxasPath(); ptxas.empty()) {
    text += "PTX is not validated: put the CUDA toolkit's ptxas on PATH for "
            "that\n";
  } else {
    object["ptxas"] = ptxas;
    text += "PTX is validated by " + ptxas + "\n";
  }
  if (options.json)
    printJson(object);
  else
    llvm::outs() << text;
  return isRequiredGpuMissing ? kExitError : kExitSuccess;
}

} // namespace redcheck::cli
