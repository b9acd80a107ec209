#ifndef REDCHECK_RESULTS_REPLAYRESULT_H
#define REDCHECK_RESULTS_REPLAYRESULT_H

#include "testcase/Expectation.h"

namespace redcheck::results {

/// The result of a corpus case, compared with its expectation.
struct ReplayResult {
  enum class Status : uint8_t {
    AsExpected,
    /// The case expects nothing of this version, or is flaky and passed.
    Skipped,
    NewlyFails,
    NewlyFixed,
    /// The case fails differently, or can no longer be judged.
    Changed,
  };

  /// Stores `checkResult` and sets `status`. Requires `expectedVerdict`.
  void setResult(CheckResult checkResult, const Expectation &expectation);

  bool isUnexpected() const { return status > Status::Skipped; }
  /// Returns a line such as "newly fixed: expected miscompile, got pass".
  std::string format() const;

  std::string name;
  /// Unset if the case was not run.
  std::optional<Verdict> expectedVerdict;
  Status status = Status::Skipped;
  CheckResult result;
};

std::string_view stringifyReplayStatus(ReplayResult::Status status);

} // namespace redcheck::results

#endif
