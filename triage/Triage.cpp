#include "triage/Triage.h"

#include "harness/SelfCheck.h"
#include "triage/NarrowCase.h"

namespace redcheck::triage {

/// Removes the suspect passes, so that later passes get correct IR. Returns
/// false if none was removed or nothing is left to check.
static bool removeSuspectPasses(TestConfig &config, const Diagnostic &failure) {
  auto isSuspect = [&](const lowering::Pipeline::Pass &pass) {
    return failure.isSuspect(pass.name);
  };
  std::vector<lowering::Pipeline::Pass> passes = config.pipeline.getPasses();
  size_t removedCount =
      std::erase_if(passes, isSuspect) +
      std::erase_if(config.stageReplacements, [&](const auto &entry) {
        return llvm::any_of(entry.second.getPasses(), isSuspect);
      });
  // A skipped stage may have relied on the replacement that was just removed.
  if (llvm::all_of(llvm::make_second_range(config.stageReplacements),
                   std::mem_fn(&lowering::Pipeline::empty)))
    config.stageReplacements.clear();
  config.pipeline = lowering::Pipeline(passes);
  return removedCount && (!passes.empty() || config.isLowered());
}

/// Retries a check that the system may have killed, and does not attribute a
/// failure to a driver whose device has stopped working.
CheckResult Triage::checkWithRetry(const CheckRequest &request) {
  CheckResult result = sandbox.check(request);
  if (result.processState == ProcessState::Died &&
      !isJudged(result.diagnostic.verdict))
    result = sandbox.check(request);
  bool mayHaveLostDevice =
      result.diagnostic.verdict == Verdict::Driver ||
      (result.processState == ProcessState::TimedOut && isGpu(result.target));
  if (mayHaveLostDevice && isShrinking && request.testCase.program)
    if (llvm::Error error =
            harness::checkCorrectSumPasses(result.getReportedTarget(), sandbox))
      result.diagnostic =
          makeInconclusive("the device is lost: " + toString(std::move(error)));
  return result;
}

/// Fault localization needs a process of the external compiler for each pass.
/// The linked MLIR can do it instead if it produces the same output, and if the
/// external compiler then fails on each shrunk case too.
std::optional<CaseReport>
Triage::triageWithoutExternalCompiler(const CheckRequest &request) {
  CheckRequest precompiledOnly = request;
  precompiledOnly.options.forbidExternalCompiler = true;
  if (CheckResult result = checkWithRetry(precompiledOnly);
      !result.needsExternalCompiler)
    return triageFailures(request, std::move(result));
  if (request.testCase.config.hasNamedStage())
    return std::nullopt;

  CheckRequest inProcess = request;
  inProcess.options.useInProcessCompiler = true;
  CheckResult result = checkWithRetry(inProcess);
  const std::string &externalOutput = *request.options.precompiledOutput;
  if (result.isUnchanged ||
      llvm::StringRef(result.inProcessOutput).trim() != externalOutput)
    return std::nullopt;
  bool hasCompilerFailed = externalOutput.empty();
  if (hasCompilerFailed && (result.processState == ProcessState::TimedOut ||
                            !isCompilerFailure(result.diagnostic.verdict)))
    return std::nullopt;
  CaseReport report = triageFailures(inProcess, std::move(result));
  if ((hasCompilerFailed && report.failures.empty()) ||
      llvm::any_of(report.failures, [](const Failure &failure) {
        return failure.result.diagnostic.isFlaky;
      }))
    return std::nullopt;
  return report;
}

CaseReport Triage::triageFailures(CheckRequest request, CheckResult result) {
  CaseReport report{result};
  request.options.skipIfUnchanged = false;
  request.options.precompiledOutput.reset();
  TestConfig &config = request.testCase.config;
  while (isFinding(result.diagnostic.verdict)) {
    if (isShrinking && onUnshrunkFailure)
      onUnshrunkFailure(
          {result, config.pipeline,
           narrowAndReprint(request, result, sandbox.toolchain.getContext())
               .testCase});
    std::optional<Failure> failure =
        confirmer.confirmAndShrink(request, result);
    if (report.failures.empty())
      report.result = result;
    if (!failure)
      continue;
    report.failures.push_back(std::move(*failure));
    if (!isShrinking || !removeSuspectPasses(config, result.diagnostic))
      break;
    result = sandbox.check(request);
  }
  return report;
}

CaseReport Triage::checkAndTriage(const CheckRequest &request) {
  if (isShrinking && request.testCase.program &&
      request.options.precompiledOutput)
    if (std::optional<CaseReport> report =
            triageWithoutExternalCompiler(request))
      return std::move(*report);
  CheckResult result = checkWithRetry(request);
  if (!isFinding(result.diagnostic.verdict))
    return {std::move(result)};
  return triageFailures(request, std::move(result));
}

} // namespace redcheck::triage
