#ifndef REDCHECK_HARNESS_EXECUTOR_H
#define REDCHECK_HARNESS_EXECUTOR_H

#include "harness/LoweringTrace.h"
#include "harness/RunnableModule.h"
#include "lowering/Context.h"
#include "testcase/TestConfig.h"

namespace redcheck::harness {

class GpuExecutor;
class Toolchain;

/// Selects the device of a GPU target.
struct DeviceOptions {
  /// The path of `redcheck-runner`.
  std::string runnerPath;
  /// A substring of the name of the Vulkan device to use.
  std::string vulkanDevice;
  /// Use the PTX emulator and lavapipe even if there is a GPU.
  bool emulate = false;
  /// Fail instead of using the PTX emulator or a device that runs on the CPU.
  bool requireGpu = false;
};

struct LoadOptions {
  bool runExpensiveChecks = true;
  /// The suspect passes if native code crashes.
  std::vector<std::string> suspectPasses;
};

/// The output of a lowering, ready to run.
struct LoadedModule {
  /// Null if the code could not be loaded. `failure` then describes the error.
  std::unique_ptr<RunnableModule> runnable;
  Diagnostic failure;
  /// The kernels, on a GPU target.
  Binaries binaries;
  /// The host code of a GPU target, if it runs natively.
  lowering::OwnedModule nativeHost = nullptr;
};

/// Everything that is specific to one target: its reference lowering, the IR
/// that it accepts, and how its code runs.
class Executor {
public:
  virtual ~Executor() = default;

  /// Sets `profile`, or fails with a message that explains how to make the
  /// target available. Leaves no process running.
  virtual llvm::Error probe(const DeviceOptions &options) = 0;

  /// Returns the reference lowering of `stage`, or nothing if the target has no
  /// such stage.
  std::optional<lowering::Pipeline>
  getStagePipeline(lowering::Stage stage, const TestConfig &config) const;
  virtual unsigned getSubgroupSize(const TestConfig &) const {
    return profile.subgroupSize;
  }

  /// True if `module` has been converted for this target, if only in part. Does
  /// not require `probe`.
  virtual bool isConvertedForTarget(mlir::ModuleOp) const { return false; }
  /// True if this executor can continue with a module that was converted for
  /// another target.
  virtual bool acceptsConvertedTarget(Target) const { return false; }
  /// Returns an op that the `convert` stage should have removed, or null.
  virtual mlir::Operation *findUnconvertedOp(mlir::ModuleOp module) const = 0;
  /// Returns a violation of the target's IR invariants.
  virtual std::optional<Diagnostic> checkInvariants(mlir::ModuleOp,
                                                    machine::FloatRules) const {
    return std::nullopt;
  }
  /// True if `module` has a parallel reduction that a run cannot observe.
  virtual bool hasUnobservableParallelReduction(mlir::ModuleOp) const {
    return false;
  }
  /// True if converting for this target may narrow `index` to 32 bits.
  virtual bool mayNarrowIndex(bool /*isConversionUnderTest*/) const {
    return false;
  }

  /// Validates the output of a successful lowering and prepares it to run.
  virtual LoadedModule load(mlir::ModuleOp module, const LoadOptions &options,
                            Toolchain &toolchain) = 0;

  /// Returns null unless the target is a GPU.
  virtual GpuExecutor *asGpuExecutor() { return nullptr; }

  DeviceProfile profile;

private:
  /// Returns the text of `getStagePipeline`.
  virtual std::optional<std::string>
  getStageText(lowering::Stage stage, const TestConfig &config) const = 0;
};

/// Returns the first op nested in `root` whose dialect is not in `dialects`.
mlir::Operation *
findOpOutsideDialects(mlir::Operation *root,
                      llvm::ArrayRef<llvm::StringRef> dialects);

std::unique_ptr<Executor> createExecutor(Target target);

#define TARGET(Name, ...) std::unique_ptr<Executor> create##Name##Executor();
#include "core/Targets.def"

} // namespace redcheck::harness

#endif
