#ifndef REDCHECK_GENERATOR_LOOPS_ARGUMENTS_H
#define REDCHECK_GENERATOR_LOOPS_ARGUMENTS_H

#include "core/Signature.h"
#include "generator/loops/Ranges.h"

namespace redcheck::generator {

/// One argument of a program's function.
struct Argument {
  enum class Role : uint8_t { Array, Variable, Symbol };
  Role role;
  Id id;
  ValueType type;
};

/// Returns the arguments of `program`: arrays, then variables, then symbols.
std::vector<Argument> getArguments(const Program &program,
                                   const Extents &extents);
Signature getSignature(const Program &program);
/// Returns the variables whose final values are the results of the function.
std::vector<Id> getResultVariables(const Program &program);

} // namespace redcheck::generator

#endif
