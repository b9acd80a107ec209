#include "campaign/Campaign.h"

#include "generator/SourceProgram.h"
#include "triage/Triage.h"

namespace redcheck::campaign {

/// The delay before a failure that is still being shrunk is stored unshrunk.
/// Most failures are shrunk sooner.
static constexpr double kUnshrunkStoreDelaySeconds = 0.2;
/// The time that a stopping campaign waits for pending shrinks to finish.
static constexpr double kShrinkGraceSeconds = 3;

void addGeneratorCoverage(const TestCase &testCase, CaseReport &report) {
  if (!testCase.program)
    return;
  report.features.assign(testCase.features.begin(), testCase.features.end());
  report.reductions = testCase.program->listReductions();
}

CaseReport makeInternalErrorReport(std::string_view description,
                                   const TestCase &testCase) {
  CheckResult result{makeInternalError(description)};
  return {result, {Failure{result, testCase.config.pipeline, testCase}}};
}

Workload Campaign::makeWorkload(results::Summary &summary) const {
  return {.workerCount = workerCount,
          .batchSize = batchSize,
          .getNextJob = getNextCaseIndex,
          .shouldContinue =
              [this, &summary, lastTime = Clock::now()]() mutable {
                Clock::time_point now = Clock::now();
                summary.seconds +=
                    Seconds(now - std::exchange(lastTime, now)).count();
                return shouldContinue();
              },
          .isStopping = isStopping};
}

namespace {

/// The part of a campaign that runs in each worker process.
class CampaignWorker {
public:
  CampaignWorker(const Campaign &campaign, harness::Toolchain &toolchain)
      : campaign(campaign), sandbox(toolchain, campaign.timeout),
        triage(sandbox, campaign.shrinkBudget) {}

  void runBatch(llvm::ArrayRef<uint64_t> caseIndices, JobReporter reporter) {
    CaseBatch batch(caseIndices, campaign.getCase, sandbox);
    triage.onUnshrunkFailure = [&](const Failure &failure) {
      reporter.sendProgress(serializeMessage(failure));
    };
    for (uint64_t caseIndex : caseIndices)
      reporter.sendResult(serializeMessage(retryUntilChanged(
          batch.getFirstAttempt(caseIndex), [&](unsigned attempt) {
            return runCase(batch.getCase(caseIndex, attempt));
          })));
  }

private:
  std::optional<CaseReport> runCase(const CheckRequest &request) {
    CaseReport report = triage.checkAndTriage(request);
    if (report.result.isUnchanged)
      return std::nullopt;
    if (request.testCase.program && !report.result.inputError.empty())
      report = makeInternalErrorReport("generated an invalid program: " +
                                           report.result.inputError,
                                       request.testCase);
    addGeneratorCoverage(request.testCase, report);
    return report;
  }

  const Campaign &campaign;
  harness::Sandbox sandbox;
  triage::Triage triage;
};

/// Adds the messages of the workers to a summary. A failure that is slow to
/// shrink is added unshrunk in the meantime, so that it is not lost if the
/// process is killed.
class ResultCollector {
public:
  ResultCollector(const Campaign &campaign, results::Summary &summary)
      : campaign(campaign), summary(summary) {}

  void addUnshrunkFailure(uint64_t caseIndex, Failure failure) {
    failure.unshrunkCaseIndex = caseIndex;
    pendingFailures.emplace(
        caseIndex, PendingFailure{std::move(failure), summary.seconds});
  }

  bool hasPendingFailures() const { return !pendingFailures.empty(); }

  /// Stores the failures that have been pending for at least `minAgeSeconds`.
  void storePendingFailures(double minAgeSeconds) {
    for (auto &[caseIndex, pending] : pendingFailures)
      if (summary.seconds - pending.startSeconds >= minAgeSeconds &&
          !std::exchange(pending.isStored, true) &&
          !summary.findings.contains(pending.failure.getId()))
        storeError += toString(addFailure(caseIndex, pending.failure));
  }

  llvm::Error finishCase(uint64_t caseIndex, const CaseReport &report) {
    std::erase_if(summary.findings, [&](const auto &entry) {
      const results::Finding &finding = entry.second;
      bool isSuperseded = !finding.isShrunk && finding.firstCase == caseIndex;
      if (isSuperseded)
        campaign.onSuperseded(finding);
      return isSuperseded;
    });
    return addReport(caseIndex, report);
  }

  llvm::Error handleWorkerDeath(uint64_t caseIndex, ProcessExit processExit) {
    storePendingFailures(0);
    return addReport(caseIndex, makeInternalErrorReport(
                                    processExit.format(),
                                    campaign.getCase(caseIndex, 0).testCase));
  }

  /// The errors of `storePendingFailures`.
  std::string storeError;

private:
  struct PendingFailure {
    Failure failure;
    double startSeconds;
    bool isStored = false;
  };

  llvm::Error addFailure(uint64_t caseIndex, const Failure &failure) {
    results::Finding *finding =
        summary.addFailure(summary.findings, caseIndex, failure);
    return finding ? campaign.onRepresentative(*finding, failure)
                   : llvm::Error::success();
  }

  llvm::Error addReport(uint64_t caseIndex, const CaseReport &report) {
    pendingFailures.erase(caseIndex);
    if (!report.result.environmentError.empty())
      return llvm::createStringError(report.result.environmentError);
    if (report.result.inputError.empty())
      summary.addCase(caseIndex, report);
    for (const Failure &failure : report.failures)
      if (llvm::Error error = addFailure(caseIndex, failure))
        return error;
    campaign.onReport(caseIndex, report);
    return llvm::Error::success();
  }

  const Campaign &campaign;
  results::Summary &summary;
  /// Keyed by case index.
  std::multimap<uint64_t, PendingFailure> pendingFailures;
};

} // namespace

llvm::Error Campaign::run(harness::Toolchain &toolchain,
                          results::Summary &summary) const {
  ResultCollector collector(*this, summary);
  Workload workload = makeWorkload(summary);
  workload.createHandler = [&] {
    return std::bind_front(&CampaignWorker::runBatch,
                           std::make_shared<CampaignWorker>(*this, toolchain));
  };
  workload.onProgress = [&](uint64_t caseIndex, const std::string &message) {
    collector.addUnshrunkFailure(caseIndex,
                                 deserializeMessage<Failure>(message));
  };
  workload.onResult = [&](uint64_t caseIndex, const std::string &message) {
    return collector.finishCase(caseIndex,
                                deserializeMessage<CaseReport>(message));
  };
  workload.onWorkerDeath =
      std::bind_front(&ResultCollector::handleWorkerDeath, &collector);

  std::optional<double> deadline;
  workload.shouldContinue = [&, isWithinLimits = workload.shouldContinue] {
    collector.storePendingFailures(kUnshrunkStoreDelaySeconds);
    if (!isWithinLimits() && !deadline)
      deadline = summary.seconds + kShrinkGraceSeconds;
    return collector.storeError.empty() &&
           (!deadline ||
            (collector.hasPendingFailures() && summary.seconds < *deadline));
  };
  workload.isStopping = [&] { return deadline || isStopping(); };

  llvm::Error error = runWorkload(workload);
  collector.storePendingFailures(0);
  if (collector.storeError.empty())
    return error;
  return joinErrors(std::move(error),
                    llvm::createStringError(collector.storeError));
}

} // namespace redcheck::campaign
