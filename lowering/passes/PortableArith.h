#ifndef REDCHECK_LOWERING_PASSES_PORTABLEARITH_H
#define REDCHECK_LOWERING_PASSES_PORTABLEARITH_H

#include "mlir/IR/Operation.h"

/// Rewrites arithmetic ops that an upstream conversion miscompiles or does not
/// support into ops that it converts correctly.
namespace redcheck::lowering {

/// Applies the rewrites needed for the conversion to LLVM.
void makeArithPortable(mlir::Operation *root);

/// Applies the arithmetic rewrites needed for LLVM, and those needed only for
/// the conversion to SPIR-V.
void makeArithPortableToSpirv(mlir::Operation *root);

} // namespace redcheck::lowering

#endif
