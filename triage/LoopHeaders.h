#ifndef REDCHECK_TRIAGE_LOOPHEADERS_H
#define REDCHECK_TRIAGE_LOOPHEADERS_H

#include "mlir/IR/BuiltinOps.h"

namespace redcheck::triage {

/// True if the modules differ in the bounds, steps or init values of their
/// loops, and in nothing else.
bool differOnlyInLoopHeaders(mlir::ModuleOp before, mlir::ModuleOp after);

} // namespace redcheck::triage

#endif
