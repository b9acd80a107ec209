#ifndef REDCHECK_RUNNERS_PROGRAMOUTPUT_H
#define REDCHECK_RUNNERS_PROGRAMOUTPUT_H

#include "core/Outcome.h"

namespace redcheck::runners {

/// Formats `prints` as the runtime libraries of `mlir-runner` would print them.
std::string formatPrints(const std::vector<Print> &prints);

} // namespace redcheck::runners

#endif
