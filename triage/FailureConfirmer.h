#ifndef REDCHECK_TRIAGE_FAILURECONFIRMER_H
#define REDCHECK_TRIAGE_FAILURECONFIRMER_H

#include "triage/FailureMinimizer.h"

namespace redcheck::triage {

/// Confirms that a failure is caused by its test case rather than by stale
/// process state, and then shrinks it.
class FailureConfirmer {
public:
  /// With a `shrinkBudget` of 0, failures are confirmed but not shrunk.
  FailureConfirmer(harness::Sandbox &sandbox, size_t shrinkBudget,
                   ShrinkCondition condition = {})
      : sandbox(sandbox), isShrinking(shrinkBudget > 0),
        minimizer(sandbox, shrinkBudget, std::move(condition)) {}

  /// `result` must come from the last check of the sandbox. It is replaced if
  /// the case is checked again. Returns std::nullopt if the failure was caused
  /// by an earlier case.
  std::optional<Failure> confirmAndShrink(const CheckRequest &request,
                                          CheckResult &result);

private:
  std::optional<Failure> shrinkGeneratedCase(const CheckRequest &request,
                                             const CheckResult &result);
  Failure shrinkConfirmedCase(const CheckRequest &request,
                              const CheckResult &result);
  Failure makeUnshrunkFailure(const CheckRequest &request,
                              const CheckResult &result);

  harness::Sandbox &sandbox;
  bool isShrinking;
  FailureMinimizer minimizer;
};

} // namespace redcheck::triage

#endif
