#ifndef REDCHECK_LOWERING_PASSES_INLINING_H
#define REDCHECK_LOWERING_PASSES_INLINING_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace redcheck::lowering {

/// Inlines all calls in `module` to single-block functions that satisfy
/// `shouldInline`, and erases those functions once they have no uses. Recursive
/// functions are not inlined.
void inlineDeviceFunctions(
    mlir::gpu::GPUModuleOp module,
    llvm::function_ref<bool(mlir::FunctionOpInterface)> shouldInline);

} // namespace redcheck::lowering

#endif
