#ifndef REDCHECK_GENERATOR_LOOPS_EMIT_H
#define REDCHECK_GENERATOR_LOOPS_EMIT_H

#include "generator/loops/Program.h"

namespace redcheck::generator {

/// Returns the MLIR text of the function `kFunctionName` for `program`,
/// followed by the private functions that it calls.
std::string emitFunction(const Program &program);

} // namespace redcheck::generator

#endif
