#ifndef REDCHECK_RUNNERS_JIT_GPURUNTIME_H
#define REDCHECK_RUNNERS_JIT_GPURUNTIME_H

#include "machine/Launcher.h"
#include "runners/jit/Runtime.h"

#include "mlir/IR/BuiltinOps.h"

namespace redcheck::runners {

/// Implements the `mgpu` runtime calls of host code that the upstream passes
/// lowered. All calls are synchronous and operate on host memory. Kernel
/// launches are forwarded to a `KernelLauncher`.
class GpuRuntime {
public:
  /// The kernel signatures are read from the `gpu.launch_func` ops of
  /// `hostModule`, so redcheck must not have lowered it further yet.
  GpuRuntime(mlir::ModuleOp hostModule, Binaries binaries,
             std::unique_ptr<machine::KernelLauncher> launcher);

  static llvm::orc::SymbolMap getSymbols(llvm::orc::MangleAndInterner mangle);

  /// Makes this instance handle the `mgpu` calls of the next run.
  void activate(const machine::RunOptions &runOptions);

private:
  struct Parameter {
    enum class Form : uint8_t { Scalar, Pointer, Descriptor } form;
    ScalarType type;
    int64_t rank = 0;
  };
  struct Kernel {
    std::string module;
    std::string name;
    std::vector<Parameter> parameters;
  };

  const Kernel *findKernel(const char *image, std::string_view name) const;
  void launchKernel(const Kernel *kernel, const machine::GridShape &shape,
                    void **parameterPointers) const;

  Binaries binaries;
  std::unique_ptr<machine::KernelLauncher> launcher;
  std::vector<Kernel> kernels;
  machine::RunOptions options;
};

} // namespace redcheck::runners

#endif
