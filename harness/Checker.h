#ifndef REDCHECK_HARNESS_CHECKER_H
#define REDCHECK_HARNESS_CHECKER_H

#include "harness/Toolchain.h"
#include "testcase/CheckResult.h"
#include "testcase/TestCase.h"

namespace redcheck::harness {

/// Judges a case on each of its targets. The compiler under test may crash this
/// process, so callers normally go through `Sandbox::check`.
CheckResult checkCase(const CheckRequest &request, Toolchain &toolchain);

} // namespace redcheck::harness

#endif
