#ifndef REDCHECK_GENERATOR_MAINFUNCTION_H
#define REDCHECK_GENERATOR_MAINFUNCTION_H

#include "core/Signature.h"

#include <string>

namespace redcheck::generator {

/// A call of a function on one input set.
struct Call {
  std::string_view function;
  Signature parameters;
  Signature results;
  InputSet inputs;
  /// The indices of the memref arguments to print after the call.
  std::vector<size_t> printedArguments;
};

/// Returns the text of a function `name` without parameters, for upstream
/// `mlir-runner`, that performs `call` and prints its results. The results must
/// be scalars. The arguments must be scalars or disjoint memrefs with the
/// identity layout.
std::string emitMain(const Call &call, std::string_view name = "main");

} // namespace redcheck::generator

#endif
