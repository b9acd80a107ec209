#ifndef REDCHECK_LOWERING_ANCHORS_H
#define REDCHECK_LOWERING_ANCHORS_H

#include "lowering/Pipeline.h"

#include "mlir/IR/MLIRContext.h"

namespace redcheck::lowering {

/// Fails if an anchor of `pipeline` cannot match any op. MLIR accepts such a
/// pipeline, and never runs the passes under that anchor.
llvm::Error validateAnchors(const Pipeline &pipeline,
                            mlir::MLIRContext &context);

/// Returns the name of the op that `pass` must be nested under. Returns an
/// empty string if the pass can run on a module or is not registered.
std::string findRequiredAnchor(const Pipeline::Pass &pass,
                               mlir::MLIRContext &context);

} // namespace redcheck::lowering

#endif
