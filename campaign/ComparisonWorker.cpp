#include "campaign/ComparisonWorker.h"

#include "triage/FailureConfirmer.h"
#include "triage/FlakinessCheck.h"
#include "triage/SameFailure.h"

namespace redcheck::campaign {

/// The number of attempts at a program on which the two sides differ.
static constexpr unsigned kAttemptsToDiffer = 4;

bool isFailureOrRejection(const CheckResult &result) {
  return isFinding(result.diagnostic.verdict) ||
         result.diagnostic.verdict == Verdict::Rejected;
}

/// A vacuous comparison counts too, since it is only consulted if the same
/// comparison has failed on the other side.
static bool matchesReference(const CheckResult &result) {
  return result.diagnostic.verdict == Verdict::Pass ||
         result.diagnostic.kind == FailureKind::VacuousComparison;
}

static ComparisonKind classifyResults(const CheckResult &base,
                                      const CheckResult &head) {
  if (isFailureOrRejection(head) && matchesReference(base))
    return ComparisonKind::Regression;
  if (isFailureOrRejection(base) && matchesReference(head))
    return ComparisonKind::Fix;
  bool hasBaseFinding = isFinding(base.diagnostic.verdict);
  bool hasHeadFinding = isFinding(head.diagnostic.verdict);
  // Rejecting a program is better than miscompiling it.
  if (isFailureOrRejection(base) && isFailureOrRejection(head) &&
      hasBaseFinding != hasHeadFinding)
    return hasHeadFinding ? ComparisonKind::Regression : ComparisonKind::Fix;
  if (!hasBaseFinding || !hasHeadFinding)
    return ComparisonKind::NoDifference;
  return triage::isIndistinguishable(base.diagnostic, head.diagnostic)
             ? ComparisonKind::SameFailure
             : ComparisonKind::DifferentFailures;
}

static CheckResult checkEvenIfUnchanged(harness::Sandbox &sandbox,
                                        CheckRequest request) {
  request.options.skipIfUnchanged = false;
  return sandbox.check(request);
}

CheckRequest ComparisonWorker::adaptToBase(CheckRequest request) const {
  if (comparison.basePipeline)
    request.testCase.config.pipeline = *comparison.basePipeline;
  request.options.useInProcessCompiler = false;
  return request;
}

/// `request` is derived from the base's version of `original`.
CheckRequest ComparisonWorker::adaptToHead(CheckRequest request,
                                           const CheckRequest &original) const {
  if (comparison.basePipeline)
    request.testCase.config.pipeline = original.testCase.config.pipeline;
  request.options.useInProcessCompiler = false;
  return request;
}

/// Returns nothing if another attempt would test more.
std::optional<ComparisonResult>
ComparisonWorker::compareAttempt(const CheckRequest &onBase,
                                 const CheckRequest &onHead, unsigned attempt) {
  harness::TransformReply baseOutput = base.transform(onBase);
  harness::TransformReply headOutput = head.transform(onHead);
  bool canRetry = onHead.options.skipIfUnchanged;
  bool seeksDifference = attempt + 1 < kAttemptsToDiffer;
  // The outputs are not comparable if either compiler cannot parse the program.
  for (const Diagnostic *failure : {&baseOutput.failure, &headOutput.failure})
    if (failure->verdict == Verdict::Unsupported) {
      if (canRetry && seeksDifference)
        return std::nullopt;
      return ComparisonResult{.head = {{*failure}}};
    }

  ComparisonResult result{.attempt = attempt,
                          .hasDifferentOutput =
                              baseOutput.output != headOutput.output ||
                              baseOutput.failure.verdict !=
                                  headOutput.failure.verdict,
                          .isChangedByBase = baseOutput.isChanged};
  bool mayDiffer = result.hasDifferentOutput || headOutput.output.empty();
  // If no attempt differs, fall back to a program that the passes change.
  if (!mayDiffer && canRetry && (seeksDifference || !baseOutput.isChanged))
    return std::nullopt;

  CheckResult &headResult = result.head.result;
  headResult = checkEvenIfUnchanged(head, onHead);
  addGeneratorCoverage(onHead.testCase, result.head);
  CheckResult baseResult =
      mayDiffer ? checkEvenIfUnchanged(base, onBase) : headResult;
  if (baseResult.diagnostic.verdict == Verdict::InternalError)
    headResult = baseResult;
  if (headResult.environmentError.empty())
    headResult.environmentError = baseResult.environmentError;
  result.kind = classifyResults(baseResult, headResult);
  result.failure = result.kind == ComparisonKind::Fix ? baseResult : headResult;
  return result;
}

void ComparisonWorker::compareCases(llvm::ArrayRef<uint64_t> caseIndices,
                                    JobReporter reporter) {
  const CaseProvider &getCase = comparison.campaign.getCase;
  CaseBatch headCases(caseIndices, getCase, head, kAttemptsToDiffer);
  CaseBatch baseCases(
      caseIndices,
      [&](uint64_t caseIndex, unsigned attempt) {
        return adaptToBase(getCase(caseIndex, attempt));
      },
      base, kAttemptsToDiffer);
  for (uint64_t caseIndex : caseIndices)
    reporter.sendResult(
        serializeMessage(retryUntilChanged(0, [&](unsigned attempt) {
          return compareAttempt(baseCases.getCase(caseIndex, attempt),
                                headCases.getCase(caseIndex, attempt), attempt);
        })));
}

ConfirmedDifference ComparisonWorker::confirmAndShrink(
    uint64_t caseIndex, const ComparisonResult &result, size_t shrinkBudget) {
  CheckRequest onHead = comparison.campaign.getCase(caseIndex, result.attempt);
  // Another case in the batch may have corrupted the compiler process. Rerun
  // this case alone on base and head.
  CheckResult baseResult = checkEvenIfUnchanged(base, adaptToBase(onHead));
  CheckResult headResult = checkEvenIfUnchanged(head, onHead);
  ComparisonKind kind = classifyResults(baseResult, headResult);
  if (kind != result.kind)
    return isSharedFailure(kind)
               ? ConfirmedDifference{Failure{result.failure}, kind}
               : ConfirmedDifference();

  // Compares the failing side's result on `request` with the other side's.
  bool isFix = kind == ComparisonKind::Fix;
  auto classifyFailure = [&](const CheckRequest &request,
                             const CheckResult &failure) {
    return isFix
               ? classifyResults(
                     failure,
                     checkEvenIfUnchanged(head, adaptToHead(request, onHead)))
               : classifyResults(
                     checkEvenIfUnchanged(base, adaptToBase(request)), failure);
  };
  // Without this condition, the case might shrink to a bug of both sides.
  triage::ShrinkCondition keepsDifference;
  if (!isSharedFailure(kind))
    keepsDifference = [&](const CheckRequest &request,
                          const CheckResult &failure) {
      return classifyFailure(request, failure) == kind;
    };
  CheckRequest failing = isFix ? adaptToBase(onHead) : onHead;
  failing.options.skipIfUnchanged = false;
  std::optional<Failure> failure =
      triage::FailureConfirmer(isFix ? base : head, shrinkBudget,
                               keepsDifference)
          .confirmAndShrink(failing, isFix ? baseResult : headResult);
  if (!failure)
    return {};
  if (failure->reproducer)
    failing = {*failure->reproducer};
  if (isSharedFailure(kind) &&
      classifyFailure(failing, failure->result) != ComparisonKind::Regression)
    return {failure, kind};

  kind = isFix ? rerunToExcludeFlakiness(failing, adaptToHead(failing, onHead),
                                         failure->result, ComparisonKind::Fix)
               : rerunToExcludeFlakiness(adaptToBase(failing), failing,
                                         failure->result,
                                         ComparisonKind::Regression);
  if (kind == ComparisonKind::NoDifference)
    return {};
  return {failure, kind,
          kind == ComparisonKind::Regression && shrinkBudget &&
              isBugInBase(failing, failure->result)};
}

/// An intermittent bug of both sides may have hit only one. Returns
/// `expectedKind` once that side has failed so often, in new processes, that
/// the other would have failed too.
ComparisonKind ComparisonWorker::rerunToExcludeFlakiness(
    CheckRequest onBase, CheckRequest onHead, const CheckResult &failure,
    ComparisonKind expectedKind) {
  constexpr int kRunsPerRequiredFailure = 4;
  Verdict verdict = failure.diagnostic.verdict;
  if (!isFinding(verdict) || failure.processState == ProcessState::TimedOut)
    return expectedKind;
  auto failsOnSide = [&](bool isBase) {
    return triage::failsInNewProcess(isBase ? onBase : onHead,
                                     isBase ? base : head);
  };
  bool isFix = expectedKind == ComparisonKind::Fix;
  int requiredFailures = isCompilerFailure(verdict) ? 10 : 2;
  for (int runs = requiredFailures * kRunsPerRequiredFailure; runs > 0;
       --runs) {
    if (failsOnSide(/*isBase=*/!isFix))
      return ComparisonKind::SameFailure;
    if (failsOnSide(/*isBase=*/isFix) && --requiredFailures == 0)
      return expectedKind;
  }
  return ComparisonKind::NoDifference;
}

/// True if the suspect passes of the base fail in the same way on the IR that
/// is their input in the head.
bool ComparisonWorker::isBugInBase(const CheckRequest &reproducer,
                                   const CheckResult &failure) {
  std::optional<CheckRequest> isolated =
      triage::FailureMinimizer(head, comparison.campaign.shrinkBudget)
          .isolateSuspects(reproducer, failure);
  if (!isolated || isolated->testCase.config.pipeline.empty())
    return false;
  for (const lowering::Pipeline::Pass &pass :
       isolated->testCase.config.pipeline.getPasses())
    if (comparison.basePipeline &&
        !comparison.basePipeline->contains(pass.name))
      return false;
  Diagnostic onBase = base.check(*isolated).diagnostic;
  return onBase.verdict == failure.diagnostic.verdict &&
         onBase.suspectPasses == failure.diagnostic.suspectPasses;
}

} // namespace redcheck::campaign
