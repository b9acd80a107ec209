#ifndef REDCHECK_CAMPAIGN_CAMPAIGN_H
#define REDCHECK_CAMPAIGN_CAMPAIGN_H

#include "campaign/CaseBatch.h"
#include "process/WorkerPool.h"
#include "results/Summary.h"

namespace redcheck::campaign {

/// Checks indexed cases in worker processes, and collects their results.
struct Campaign {
  /// Adds the results to `summary`. After an error, `summary` may include a
  /// part of a case.
  llvm::Error run(harness::Toolchain &toolchain,
                  results::Summary &summary) const;

  /// Returns a workload over the cases, without handlers, that advances
  /// `summary.seconds`.
  Workload makeWorkload(results::Summary &summary) const;

  unsigned workerCount = 1;
  size_t batchSize = 1;
  Seconds timeout{10};
  /// If 0, failures are not shrunk.
  size_t shrinkBudget = 0;

  /// Returns the index of the next case, or nothing if there are no more.
  std::function<std::optional<uint64_t>()> getNextCaseIndex;
  CaseProvider getCase;

  /// Called whenever a failure becomes the representative of a finding.
  std::function<llvm::Error(results::Finding &, const Failure &)>
      onRepresentative = [](auto &&...) { return llvm::Error::success(); };
  /// Called before an unshrunk finding is removed because its case has
  /// finished.
  std::function<void(const results::Finding &)> onSuperseded =
      [](const results::Finding &) {};
  /// Called for each case after it has been added to the summary.
  std::function<void(uint64_t, const CaseReport &)> onReport = [](auto &&...) {
  };
  /// Called several times a second. Returning false ends the campaign, after a
  /// short wait for the failures that are being shrunk. The remaining ones are
  /// stored unshrunk.
  std::function<bool()> shouldContinue = [] { return true; };
  /// While this returns true, no case is started, even within a batch.
  std::function<bool()> isStopping = [] { return false; };
};

/// Adds the features and the reductions of a generated case to `report`.
void addGeneratorCoverage(const TestCase &testCase, CaseReport &report);

/// Returns a report with an internal error as its only failure.
CaseReport makeInternalErrorReport(std::string_view description,
                                   const TestCase &testCase);

} // namespace redcheck::campaign

#endif
