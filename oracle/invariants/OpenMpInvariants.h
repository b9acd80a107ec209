#ifndef REDCHECK_ORACLE_INVARIANTS_OPENMPINVARIANTS_H
#define REDCHECK_ORACLE_INVARIANTS_OPENMPINVARIANTS_H

#include "core/Diagnostic.h"
#include "machine/Execution.h"

#include "mlir/IR/BuiltinOps.h"

/// Each check returns a diagnostic if `module` violates its invariant.
namespace redcheck::oracle {

/// Checks that a reduction is passed by reference if and only if it is declared
/// that way. A mismatch crashes the program at run time.
std::optional<Diagnostic> checkReductionPassing(mlir::ModuleOp module);

/// Checks that each declared identity is neutral, and that each atomic region
/// computes the same value as its combiner. Both are tested on edge values
/// under `rules`.
std::optional<Diagnostic> checkReductionDeclarations(mlir::ModuleOp module,
                                                     machine::FloatRules rules);

} // namespace redcheck::oracle

#endif
