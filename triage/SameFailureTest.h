#ifndef REDCHECK_TRIAGE_SAMEFAILURETEST_H
#define REDCHECK_TRIAGE_SAMEFAILURETEST_H

#include "shrinker/InterestingnessTest.h"
#include "triage/ResultCache.h"

namespace redcheck::triage {

/// An additional requirement on each shrink candidate and its failure.
using ShrinkCondition =
    std::function<bool(const CheckRequest &, const CheckResult &)>;

/// Accepts a candidate that is well defined and fails in the same way. Its
/// loops may have no new shape, so that shrinking does not move to another bug.
class SameFailureTest : public shrinker::InterestingnessTest {
public:
  /// `initialResult` is the failure of `initial`. `condition` may be empty.
  SameFailureTest(ResultCache &cache, const CheckRequest &initial,
                  CheckResult initialResult, ShrinkCondition condition);

  Result evaluate(const TestCase &candidate,
                  shrinker::ChangeKind change) override;
  const Diagnostic &getDiagnostic() const override { return result.diagnostic; }

  const CheckResult &getResult() const { return result; }
  /// Returns the options under which each candidate is checked.
  const CheckOptions &getOptions() const { return options; }

  /// Makes the test reject a candidate that turns a wrong result into undefined
  /// behaviour, which upstream tools rarely show.
  void preserveWrongResult() { preservesWrongResult = true; }

private:
  bool isWellDefined(TestCase testCase) const;
  bool isAcceptable(const CheckResult &candidateResult,
                    shrinker::ChangeKind change) const;

  ResultCache &cache;
  CheckOptions options;
  CheckResult result;
  ShrinkCondition condition;
  /// False if the failure needs a run, which already implies a well-defined
  /// input, or if the initial case is not well defined.
  bool checksWellDefinedness;
  bool preservesWrongResult = false;
};

} // namespace redcheck::triage

#endif
