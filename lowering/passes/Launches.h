#ifndef REDCHECK_LOWERING_PASSES_LAUNCHES_H
#define REDCHECK_LOWERING_PASSES_LAUNCHES_H

#include "core/Device.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace redcheck::lowering {

/// Returns the launches of `kernel` inside `scope`.
llvm::SmallVector<mlir::gpu::LaunchFuncOp>
findLaunches(mlir::gpu::GPUFuncOp kernel, mlir::Operation *scope);

/// Returns the block size of `kernel`, a `gpu.launch` or `gpu.func`, if an
/// attribute specifies it or all launches inside `scope` use the same constant
/// size.
std::optional<Dim3> getStaticBlockSize(mlir::Operation *kernel,
                                       mlir::Operation *scope);

/// Identifies the ops whose regions must remain sequential: kernels, the
/// functions that they call, and atomic updates.
class SequentialScopes {
public:
  explicit SequentialScopes(mlir::Operation *root);

  bool isScopeRoot(mlir::Operation *op) const;

private:
  llvm::DenseSet<mlir::Operation *> deviceFunctions;
};

/// Returns the `spirv.module` that `source` has been converted to, or null.
mlir::Operation *findConvertedSpirvModule(mlir::gpu::GPUModuleOp source);

} // namespace redcheck::lowering

#endif
