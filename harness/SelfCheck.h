#ifndef REDCHECK_HARNESS_SELFCHECK_H
#define REDCHECK_HARNESS_SELFCHECK_H

#include "harness/Sandbox.h"

namespace redcheck::harness {

/// Fails unless a correct sum passes on `target`.
llvm::Error checkCorrectSumPasses(Target target, Sandbox &sandbox);

/// Fails unless a correct sum passes on `target` and a wrong one is caught.
llvm::Error runSelfCheck(Target target, Sandbox &sandbox);

} // namespace redcheck::harness

#endif
