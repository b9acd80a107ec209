#include "triage/SameFailureTest.h"

#include "triage/SameFailure.h"

namespace redcheck::triage {

SameFailureTest::SameFailureTest(ResultCache &cache,
                                 const CheckRequest &initial,
                                 CheckResult initialResult,
                                 ShrinkCondition condition)
    : cache(cache), options(initial.options), result(std::move(initialResult)),
      condition(std::move(condition)),
      checksWellDefinedness(
          !result.diagnostic.inputSetIndex &&
          (options.assumeWellDefined || isWellDefined(initial.testCase))) {
  options.assumeWellDefined = false;
}

bool SameFailureTest::isWellDefined(TestCase testCase) const {
  testCase.config = {.targets = {Target::Interp},
                     .subgroupSize = testCase.config.subgroupSize};
  // No pass runs, so the choice of the compiler must not split the cache.
  CheckOptions withoutCompiler = options;
  withoutCompiler.quarantineFrees = false;
  withoutCompiler.useInProcessCompiler = false;
  const CheckResult &untransformed = cache.check(testCase, withoutCompiler);
  return untransformed.inputError.empty() &&
         untransformed.diagnostic.verdict == Verdict::Pass;
}

/// Estimates the time that a check took, without reading the clock.
static size_t estimateCost(const CheckResult &result) {
  constexpr size_t kProcessRestartCost = 10;
  constexpr size_t kTimeoutCost = 100;
  constexpr uint64_t kStepsPerUnit = 100'000;
  if (result.diagnostic.verdict == Verdict::Crash)
    return kProcessRestartCost;
  if (result.processState == ProcessState::TimedOut)
    return kTimeoutCost;
  return 1 + result.diagnostic.steps / kStepsPerUnit;
}

bool SameFailureTest::isAcceptable(const CheckResult &candidateResult,
                                   shrinker::ChangeKind change) const {
  const Diagnostic &current = result.diagnostic;
  const Diagnostic &candidate = candidateResult.diagnostic;
  if (!isSameFailure(current, candidate))
    return false;
  if (preservesWrongResult && isUndefinedBehaviour(candidate.kind) &&
      !isUndefinedBehaviour(current.kind))
    return false;
  if (change != shrinker::ChangeKind::Isolation &&
      (candidate.loopShapes & ~current.loopShapes))
    return false;
  // If the pass adds new ops after a substitution, it has taken another path.
  return change != shrinker::ChangeKind::Substitution ||
         std::ranges::includes(result.addedOps, candidateResult.addedOps);
}

SameFailureTest::Result SameFailureTest::evaluate(const TestCase &candidate,
                                                  shrinker::ChangeKind change) {
  CheckResult candidateResult = cache.check(candidate, options);
  size_t cost = estimateCost(candidateResult);
  bool isInteresting =
      isAcceptable(candidateResult, change) &&
      (!checksWellDefinedness || isWellDefined(candidate)) &&
      (!condition || condition({candidate, options}, candidateResult));
  if (isInteresting)
    result = std::move(candidateResult);
  return {isInteresting, cost};
}

} // namespace redcheck::triage
