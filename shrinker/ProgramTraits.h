#ifndef REDCHECK_SHRINKER_PROGRAMTRAITS_H
#define REDCHECK_SHRINKER_PROGRAMTRAITS_H

#include "testcase/Failure.h"

#include "mlir/IR/BuiltinOps.h"

namespace redcheck::shrinker {

/// Returns the traits that distinguish `module` from the simplest reduction, a
/// sum of the i32 elements of an argument.
FailureSignature collectProgramTraits(mlir::ModuleOp module);

/// Returns only the traits of the bounds, steps, init values and nesting of the
/// loops in `module`.
FailureSignature collectLoopHeaderTraits(mlir::ModuleOp module);

} // namespace redcheck::shrinker

#endif
