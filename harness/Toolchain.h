#ifndef REDCHECK_HARNESS_TOOLCHAIN_H
#define REDCHECK_HARNESS_TOOLCHAIN_H

#include "harness/Executor.h"
#include "lowering/Compiler.h"
#include "process/WorkerStatus.h"

#include <set>

namespace redcheck::harness {

struct ToolchainOptions {
  /// The `mlir-opt`-like program under test. Empty for the linked MLIR.
  std::string tool;
  lowering::Plugins plugins;
  DeviceOptions devices;
  /// Dialects to register besides the upstream ones. May be null.
  const mlir::DialectRegistry *dialects = nullptr;
  /// The arguments of a `redcheck check` command with the same options. The
  /// path of a case file is appended to them.
  std::vector<std::string> checkCommand;
  /// Load the plugins only in sandbox processes, since two versions of a plugin
  /// cannot share a process.
  bool deferPlugins = false;
  /// Profiles of remote devices. Their targets can be compiled for, but not
  /// run.
  std::map<Target, DeviceProfile> profiles;
};

/// The compilers and the executors of one command. Forked workers inherit it.
class Toolchain {
public:
  static llvm::Expected<std::unique_ptr<Toolchain>>
  create(ToolchainOptions options);

  mlir::MLIRContext &getContext() { return *context; }

  /// Returns the linked MLIR, which also runs the reference lowering.
  lowering::Compiler &getInProcessCompiler() { return *inProcessCompiler; }
  lowering::Compiler &getCompilerUnderTest() {
    return externalCompiler ? *externalCompiler : *inProcessCompiler;
  }
  bool hasExternalCompiler() const { return externalCompiler != nullptr; }

  /// True if the linked MLIR has plugins that are not loaded yet.
  bool hasPendingPlugins() const {
    return !externalCompiler && !options.plugins.empty();
  }
  llvm::Error loadPlugins();

  /// Probes `target` on first use. Fails if it is unavailable.
  llvm::Expected<Executor &> getExecutor(Target target);
  /// Returns the target that `module` has been converted for, if only in part.
  std::optional<Target> findConvertedTarget(mlir::ModuleOp module) const;
  /// Returns the executor of `target`, which may not have been probed.
  const Executor &getUnprobedExecutor(Target target) const {
    return *executors[static_cast<size_t>(target)];
  }

  /// Returns an empty string if the CUDA toolkit is not installed.
  const std::string &getPtxasPath() const { return ptxasPath; }
  const std::vector<std::string> &getCheckCommand() const {
    return options.checkCommand;
  }

  WorkerStatus &getStatus() { return *status; }
  void setStatus(WorkerStatus &sharedStatus) { status = &sharedStatus; }

private:
  void reportPasses(lowering::Compiler &compiler, WorkerStatus::Phase phase);

  ToolchainOptions options;
  std::unique_ptr<mlir::MLIRContext> context;
  std::unique_ptr<lowering::Compiler> inProcessCompiler;
  std::unique_ptr<lowering::Compiler> externalCompiler;
  /// Indexed by target.
  std::vector<std::unique_ptr<Executor>> executors;
  std::set<Target> probedTargets;
  std::string ptxasPath;
  WorkerStatus localStatus;
  WorkerStatus *status = &localStatus;
};

} // namespace redcheck::harness

#endif
