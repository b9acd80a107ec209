#ifndef REDCHECK_HARNESS_TARGETS_JITEXECUTOR_H
#define REDCHECK_HARNESS_TARGETS_JITEXECUTOR_H

#include "harness/Executor.h"

namespace redcheck::harness {

/// The base of the targets whose code runs natively in the sandbox process.
class JitExecutor : public Executor {
public:
  llvm::Error probe(const DeviceOptions &options) override;
  mlir::Operation *findUnconvertedOp(mlir::ModuleOp module) const override;
  LoadedModule load(mlir::ModuleOp module, const LoadOptions &options,
                    Toolchain &toolchain) override;

protected:
  /// True if `module` has no GPU binary and has an op of `dialect` outside its
  /// kernels.
  static bool hasHostOpOfDialect(mlir::ModuleOp module,
                                 llvm::StringRef dialect);
};

} // namespace redcheck::harness

#endif
