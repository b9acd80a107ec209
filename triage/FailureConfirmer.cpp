#include "triage/FailureConfirmer.h"

#include "triage/NarrowCase.h"
#include "triage/SameFailure.h"

namespace redcheck::triage {

Failure FailureConfirmer::makeUnshrunkFailure(const CheckRequest &request,
                                              const CheckResult &result) {
  return {result, request.testCase.config.pipeline,
          narrowAndReprint(request, result, sandbox.toolchain.getContext())
              .testCase};
}

/// The external compiler needs a process for each candidate, so the linked MLIR
/// is used instead if it fails identically.
std::optional<Failure>
FailureConfirmer::shrinkGeneratedCase(const CheckRequest &request,
                                      const CheckResult &result) {
  if (sandbox.toolchain.hasExternalCompiler() &&
      !request.options.useInProcessCompiler) {
    CheckRequest inProcess = request;
    inProcess.options.useInProcessCompiler = true;
    if (isIdenticalFailure(sandbox.check(inProcess).diagnostic,
                           result.diagnostic))
      if (std::optional<Failure> failure =
              minimizer.shrinkGeneratedCase(inProcess, result))
        return failure;
  }
  return minimizer.shrinkGeneratedCase(request, result);
}

Failure FailureConfirmer::shrinkConfirmedCase(const CheckRequest &request,
                                              const CheckResult &result) {
  if (!isShrinking)
    return {result, request.testCase.config.pipeline};
  Failure failure = minimizer.shrinkCase(request, result);
  // A hang is shrunk under a reduced timeout, so the result may only be slow.
  if (result.diagnostic.verdict == Verdict::Hang &&
      failure.result.diagnostic.isFlaky)
    return makeUnshrunkFailure(request, result);
  return failure;
}

std::optional<Failure>
FailureConfirmer::confirmAndShrink(const CheckRequest &request,
                                   CheckResult &result) {
  bool wasIsolated = sandbox.wasLastCheckIsolated();
  Verdict verdict = result.diagnostic.verdict;
  // The shrinker runs outside the sandbox, and might crash in the same way.
  if (verdict == Verdict::InternalError) {
    Failure failure = makeUnshrunkFailure(request, result);
    failure.reproducer->inputs = request.testCase.inputs;
    return failure;
  }
  if (const Failure *duplicate =
          minimizer.getDeduplicator().findCrash(result.diagnostic))
    return *duplicate;
  // A successful shrink also confirms the failure.
  if (isShrinking && request.testCase.program && verdict != Verdict::Hang)
    if (std::optional<Failure> failure = shrinkGeneratedCase(request, result))
      return failure;

  sandbox.restartProcess();
  CheckResult rerun = sandbox.check(request);
  // A pass that uses freed memory may fail with another verdict each time.
  if (rerun.diagnostic.verdict >= std::min(verdict, Verdict::Driver) &&
      rerun.diagnostic.suspectPasses == result.diagnostic.suspectPasses) {
    result = std::move(rerun);
    return shrinkConfirmedCase(request, result);
  }
  // An earlier case may have corrupted the process, but not a device's result.
  if (!wasIsolated && verdict != Verdict::Driver) {
    result = std::move(rerun);
    return std::nullopt;
  }
  result.diagnostic.isFlaky = true;
  return isShrinking ? makeUnshrunkFailure(request, result)
                     : Failure{result, request.testCase.config.pipeline};
}

} // namespace redcheck::triage
