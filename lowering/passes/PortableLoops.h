#ifndef REDCHECK_LOWERING_PASSES_PORTABLELOOPS_H
#define REDCHECK_LOWERING_PASSES_PORTABLELOOPS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

/// Rewrites loops that upstream passes miscompile into forms that they compile
/// correctly.
namespace redcheck::lowering {

void rewriteAsWhile(mlir::scf::ForOp loop);

/// Rewrites `loop` if upstream passes could miscompile it. Several folds and
/// conversions treat every loop as signed, and one treats a loop as empty if
/// its range spans half of its type or more. May erase `loop`.
void makeLoopPortable(mlir::scf::ForOp loop);

} // namespace redcheck::lowering

#endif
