#ifndef REDCHECK_LOWERING_PASSES_SPIRVWORKAROUNDS_H
#define REDCHECK_LOWERING_PASSES_SPIRVWORKAROUNDS_H

#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"

/// Workarounds for missing and incorrect patterns in the upstream conversion to
/// SPIR-V.
namespace redcheck::lowering {

/// Rewrites the ops in `root` that the upstream patterns convert incorrectly or
/// do not support into ops that they convert correctly.
void applySpirvWorkarounds(mlir::Operation *root);

/// Adds patterns for the barriers and atomics in a copy of `source`. They take
/// precedence over the upstream patterns.
void populateSynchronizationPatterns(mlir::Operation *source,
                                     const mlir::SPIRVTypeConverter &converter,
                                     mlir::RewritePatternSet &patterns);

/// Adds `capability` and `extension` to the requirements of the finalized
/// `module`, for cases that the upstream deduction misses.
void declareSpirvFeature(
    mlir::spirv::ModuleOp module, mlir::spirv::Capability capability,
    std::optional<mlir::spirv::Extension> extension = std::nullopt);

} // namespace redcheck::lowering

#endif
