#include "redcheck/Main.h"

#include "tools/redcheck/CommandLine.h"
#include "tools/redcheck/Output.h"
#include "tools/redcheck/SharedOptions.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <dlfcn.h>
#include <malloc.h>
#include <unistd.h>

namespace redcheck {

/// Returns the parent of the lib/ directory that contains this library.
static std::string findInstallPrefix() {
  Dl_info library{};
  dladdr(reinterpret_cast<void *>(&findInstallPrefix), &library);
  llvm::SmallString<128> path;
  std::ignore = llvm::sys::fs::real_path(library.dli_fname, path);
  return llvm::sys::path::parent_path(llvm::sys::path::parent_path(path)).str();
}

static cli::CommandResult runCommand(const cli::Invocation &invocation) {
  const auto &[command, options] = invocation;
  if (const auto *run = std::get_if<cli::StandaloneCommand *>(&command))
    return (*run)(options);
  auto toolchain =
      harness::Toolchain::create(cli::getToolchainOptions(options));
  if (!toolchain)
    return toolchain.takeError();
  return std::get<cli::ToolchainCommand *>(command)(options, **toolchain);
}

/// Worker processes inherit these handlers, and a sandbox replaces them.
static void reportCrashesAsInternalErrors() {
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL})
    std::signal(signal, [](int) {
      constexpr std::string_view kMessage =
          "redcheck: internal-error: redcheck itself crashed\n";
      std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
      _exit(kExitError);
    });
}

int runMain(int argc, char **argv, const mlir::DialectRegistry &registry) {
  // Each interpreted run allocates and frees its buffers. Retaining that memory
  // avoids page faults.
  constexpr int kRetainedBytes = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kRetainedBytes);
  mallopt(M_TRIM_THRESHOLD, 2 * kRetainedBytes);
  // Report a file size limit as a write error, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  reportCrashesAsInternalErrors();

  auto parsed = cli::parseCommandLine(argc, argv,
                                      "redcheck " REDCHECK_VERSION
                                      " (LLVM " LLVM_VERSION_STRING ")");
  auto *invocation = std::get_if<cli::Invocation>(&parsed);
  if (!invocation)
    return std::get<ExitStatus>(parsed);
  invocation->options.prefix = findInstallPrefix();
  invocation->options.dialects = &registry;
  cli::CommandResult status = runCommand(*invocation);
  if (!status) {
    cli::printError(toString(status.takeError()));
    return kExitError;
  }
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error()) {
    llvm::outs().clear_error();
    cli::printError("cannot write the output: " + error.message());
    return kExitError;
  }
  return *status;
}

} // namespace redcheck
