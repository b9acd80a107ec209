#ifndef REDCHECK_HARNESS_TARGETCHECKER_H
#define REDCHECK_HARNESS_TARGETCHECKER_H

#include "harness/CheckContext.h"
#include "testcase/CheckResult.h"

namespace redcheck::harness {

struct TargetVerdict {
  Diagnostic diagnostic;
  /// The diagnostic came from running the code on the target.
  bool isFromExecution = false;
};

/// Judges the lowering of a case to one target, and adds what ran to the
/// coverage and the other failures of `result`.
TargetVerdict checkTarget(CheckContext &context, const LoweringTrace &trace,
                          CheckResult &result);

} // namespace redcheck::harness

#endif
