#ifndef REDCHECK_ORACLE_INVARIANTS_STATICRULES_H
#define REDCHECK_ORACLE_INVARIANTS_STATICRULES_H

#include "mlir/IR/BuiltinOps.h"

namespace redcheck::oracle {

/// Returns a documented op requirement that `module` violates but the verifier
/// does not check. A pass may transform such an op arbitrarily, even if it is
/// never executed.
std::optional<std::string> findViolatedRule(mlir::ModuleOp module);

/// Returns the first op in `module` that has no translation rule, or null.
mlir::Operation *findUnknownOp(mlir::ModuleOp module);

} // namespace redcheck::oracle

#endif
