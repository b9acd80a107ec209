#include "process/ipc/MemoryFile.h"
#include "runners/DeviceKernels.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

using llvm::StringRef;

namespace redcheck::runners {

std::optional<PtxasError> validatePtx(const std::string &ptxas,
                                      std::string_view text) {
  // CUDA toolkits drop support for old architectures, but a newer architecture
  // accepts the PTX of an older one.
  constexpr unsigned kMinComputeCapability = 80;
  StringRef architecture =
      StringRef(text).split(".target sm_").second.take_while(llvm::isAlnum);
  unsigned computeCapability = 0;
  bool isBelowMinimum = architecture.take_while(llvm::isDigit)
                            .getAsInteger(10, computeCapability) ||
                        computeCapability < kMinComputeCapability;
  std::string archOption =
      "-arch=sm_" + (isBelowMinimum ? std::to_string(kMinComputeCapability)
                                    : architecture.str());
  MemoryFile input(text);
  MemoryFile log;
  llvm::sys::ExecuteAndWait(
      ptxas, {ptxas, archOption, "-O0", "-o", "/dev/null", input.getPath()},
      std::nullopt, {StringRef(), log.getPath(), log.getPath()});
  // Ignore errors that name neither a line nor a limit. They concern the
  // toolkit, or a function that a linker would provide.
  std::string logText = log.read();
  for (StringRef line : llvm::split(logText, '\n')) {
    if (!line.contains("error") && !line.contains("fatal"))
      continue;
    // `validateAndRecordLaunch` checks shared memory, even without the toolkit.
    if (line.contains("uses too much") && !line.contains("shared data"))
      return PtxasError{false, "the kernel exceeds a device limit: " +
                                   line.split(':').second.trim().str()};
    StringRef diagnostic = line.split(", line ").second;
    if (!diagnostic.empty() && !diagnostic.contains("Unsupported .version"))
      return PtxasError{!diagnostic.contains("requires .target") &&
                            !diagnostic.contains("requires PTX ISA"),
                        "line " + diagnostic.str()};
  }
  return std::nullopt;
}

} // namespace redcheck::runners
