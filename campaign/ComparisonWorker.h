#ifndef REDCHECK_CAMPAIGN_COMPARISONWORKER_H
#define REDCHECK_CAMPAIGN_COMPARISONWORKER_H

#include "campaign/CompilerComparison.h"

namespace redcheck::campaign {

enum class ComparisonKind : uint8_t {
  /// Both sides pass, or no conclusion is possible.
  NoDifference,
  Regression,
  Fix,
  /// Both sides fail, in different ways. That may hide a regression.
  DifferentFailures,
  SameFailure,
};

constexpr bool isSharedFailure(ComparisonKind kind) {
  return kind >= ComparisonKind::DifferentFailures;
}

/// The result of one case on both sides.
struct ComparisonResult {
  CaseReport head;
  /// The result of the base for a fix, and of the head otherwise.
  CheckResult failure;
  ComparisonKind kind = ComparisonKind::NoDifference;
  unsigned attempt = 0;
  bool hasDifferentOutput = false;
  bool isChangedByBase = false;

  void serialize(auto &archive) {
    archive(head, failure, kind, attempt, hasDifferentOutput, isChangedByBase);
  }
};

/// A shrunk failure with its final classification.
struct ConfirmedDifference {
  /// Unset if the failure did not recur.
  std::optional<Failure> failure;
  ComparisonKind kind = ComparisonKind::NoDifference;
  /// See `Finding::isExposed`.
  bool isExposed = false;

  void serialize(auto &archive) { archive(failure, kind, isExposed); }
};

bool isFailureOrRejection(const CheckResult &result);

/// The part of a comparison that runs in each worker process.
class ComparisonWorker {
public:
  explicit ComparisonWorker(const CompilerComparison &comparison)
      : comparison(comparison),
        base(comparison.base, comparison.campaign.timeout),
        head(comparison.head, comparison.campaign.timeout) {}

  /// Sends a `ComparisonResult` for each case.
  void compareCases(llvm::ArrayRef<uint64_t> caseIndices, JobReporter reporter);
  ConfirmedDifference confirmAndShrink(uint64_t caseIndex,
                                       const ComparisonResult &result,
                                       size_t shrinkBudget);

private:
  std::optional<ComparisonResult> compareAttempt(const CheckRequest &onBase,
                                                 const CheckRequest &onHead,
                                                 unsigned attempt);
  CheckRequest adaptToBase(CheckRequest request) const;
  CheckRequest adaptToHead(CheckRequest request,
                           const CheckRequest &original) const;
  ComparisonKind rerunToExcludeFlakiness(CheckRequest onBase,
                                         CheckRequest onHead,
                                         const CheckResult &failure,
                                         ComparisonKind expectedKind);
  bool isBugInBase(const CheckRequest &reproducer, const CheckResult &failure);

  const CompilerComparison &comparison;
  harness::Sandbox base;
  harness::Sandbox head;
};

} // namespace redcheck::campaign

#endif
