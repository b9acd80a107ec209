#ifndef REDCHECK_TRIAGE_TRIAGE_H
#define REDCHECK_TRIAGE_TRIAGE_H

#include "triage/FailureConfirmer.h"

namespace redcheck::triage {

/// Checks cases, and confirms and shrinks each of their failures. The verdicts
/// and the finding ids of a case do not depend on the cases before it.
class Triage {
public:
  /// With a `shrinkBudget` of 0, only the first failure of a case is reported,
  /// and it is not shrunk.
  Triage(harness::Sandbox &sandbox, size_t shrinkBudget)
      : sandbox(sandbox), isShrinking(shrinkBudget > 0),
        confirmer(sandbox, shrinkBudget) {}

  /// Only the first failure with each id gets a flakiness check and an upstream
  /// reproducer, so cases must come in the order of their indices.
  CaseReport checkAndTriage(const CheckRequest &request);

  /// Called with each failure before it is shrunk.
  std::function<void(const Failure &)> onUnshrunkFailure;

private:
  CheckResult checkWithRetry(const CheckRequest &request);
  std::optional<CaseReport>
  triageWithoutExternalCompiler(const CheckRequest &request);
  CaseReport triageFailures(CheckRequest request, CheckResult result);

  harness::Sandbox &sandbox;
  bool isShrinking;
  FailureConfirmer confirmer;
};

} // namespace redcheck::triage

#endif
