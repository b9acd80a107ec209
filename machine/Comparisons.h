#ifndef REDCHECK_MACHINE_COMPARISONS_H
#define REDCHECK_MACHINE_COMPARISONS_H

#include "machine/Program.h"

namespace redcheck::machine {

/// Returns the comparison op for an LLVM or MLIR `predicate`, such as "slt" or
/// "une". `Op::run` is null if `predicate` is unknown.
Op getIntegerComparison(std::string_view predicate, ScalarType type);
Op getFloatComparison(std::string_view predicate, ScalarType type);

} // namespace redcheck::machine

#endif
