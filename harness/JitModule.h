#ifndef REDCHECK_HARNESS_JITMODULE_H
#define REDCHECK_HARNESS_JITMODULE_H

#include "harness/RunnableModule.h"
#include "process/WorkerStatus.h"
#include "runners/jit/GpuRuntime.h"
#include "runners/jit/Jit.h"

namespace redcheck::harness {

/// Runs a module of the LLVM and OpenMP dialects natively in this process. The
/// module must outlive this object.
class JitModule : public RunnableModule {
public:
  /// A crash of the native code is attributed to `suspectPasses`. `gpuRuntime`
  /// serves the kernel launches of lowered host code.
  JitModule(mlir::ModuleOp module, std::vector<std::string> suspectPasses,
            WorkerStatus &status,
            std::optional<runners::GpuRuntime> gpuRuntime = std::nullopt)
      : jit(module), suspectPasses(std::move(suspectPasses)), status(status),
        gpuRuntime(std::move(gpuRuntime)) {}

  Outcome run(const oracle::FunctionSignature &function, const InputSet &inputs,
              machine::RunOptions options) override;

private:
  runners::Jit jit;
  std::vector<std::string> suspectPasses;
  WorkerStatus &status;
  std::optional<runners::GpuRuntime> gpuRuntime;
};

} // namespace redcheck::harness

#endif
