#ifndef REDCHECK_TRIAGE_FAILUREMINIMIZER_H
#define REDCHECK_TRIAGE_FAILUREMINIMIZER_H

#include "triage/FailureDeduplicator.h"
#include "triage/SameFailureTest.h"

namespace redcheck::triage {

/// The shrink budgets, in quick checks per failure, for generated programs and
/// for a user's file.
inline constexpr size_t kCampaignShrinkBudget = 2000;
inline constexpr size_t kFileShrinkBudget = 50'000;

/// Shrinks a failing case in a sandbox, and builds its `Failure`.
class FailureMinimizer {
public:
  FailureMinimizer(harness::Sandbox &sandbox, size_t budget,
                   ShrinkCondition condition = {})
      : sandbox(sandbox), cache(sandbox), budget(budget),
        condition(std::move(condition)) {}

  /// Shrinks the `SourceProgram` of a generated case, and then its IR. Returns
  /// nothing if the failure does not recur reliably.
  std::optional<Failure> shrinkGeneratedCase(const CheckRequest &request,
                                             const CheckResult &result);
  /// Shrinks the IR, the configuration and the inputs of any case.
  Failure shrinkCase(const CheckRequest &request, const CheckResult &result);

  /// Returns a case with only the suspect passes, whose source is their input,
  /// if that fails in the same way.
  std::optional<CheckRequest> isolateSuspects(const CheckRequest &request,
                                              const CheckResult &result);

  const FailureDeduplicator &getDeduplicator() const { return deduplicator; }

private:
  struct Search;

  Search startSearch(const CheckRequest &request, const CheckResult &result);
  std::vector<uint64_t> shrinkSourceProgram(Search &search,
                                            const TestCase &testCase);
  bool tryIsolatingSuspects(Search &search);
  Failure makeFailure(const Search &search);
  std::vector<std::string> refineBackEndSuspects(const CheckRequest &request,
                                                 const CheckResult &result);

  harness::Sandbox &sandbox;
  ResultCache cache;
  FailureDeduplicator deduplicator;
  size_t budget;
  ShrinkCondition condition;
};

} // namespace redcheck::triage

#endif
