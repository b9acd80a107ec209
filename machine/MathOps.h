#ifndef REDCHECK_MACHINE_MATHOPS_H
#define REDCHECK_MACHINE_MATHOPS_H

#include "machine/Program.h"

namespace redcheck::machine {

/// Returns the op that computes dst = f(a) or f(a, b) on floats of `type`.
/// `name` is a C library function, such as "exp" or "fmod", or "rsqrt".
/// `Op::run` is null if `name` is unknown.
Op getMathFunction(std::string_view name, ScalarType type);

} // namespace redcheck::machine

#endif
