#include "campaign/CompilerComparison.h"

#include "campaign/ComparisonWorker.h"
#include "triage/SameFailure.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::campaign {

static constexpr size_t kMaxShrunkPerGroup = 3;
/// The time for confirming the differences that were not shrunk in time.
static constexpr double kConfirmationSeconds = 5;

namespace {

/// Cases that fail in roughly the same way.
struct FailureGroup {
  uint64_t count = 0;
  /// Keyed by op count and case index.
  std::map<std::pair<unsigned, uint64_t>, ComparisonResult> smallestCases;
};

/// The key is the kind of difference, the verdict, the suspect passes and the
/// cause key. Regressions therefore come first.
using FailureGroups =
    std::map<std::tuple<ComparisonKind, Verdict, std::string, std::string>,
             FailureGroup>;

/// One of the smallest cases of a group, to be confirmed and shrunk.
struct ShrinkJob {
  uint64_t caseIndex;
  const ComparisonResult *result;
  /// The number of cases that it represents.
  uint64_t count;
  /// The index of the job for the smallest case of its group.
  size_t leaderIndex;
  /// Unset until a worker has finished the job.
  std::optional<ConfirmedDifference> confirmed;
};

class ComparisonRun {
public:
  ComparisonRun(const CompilerComparison &comparison, results::Summary &summary)
      : comparison(comparison), summary(summary) {}

  llvm::Error run() {
    if (llvm::Error error = compareAllCases())
      return error;
    createJobs();
    if (llvm::Error error = runJobs(comparison.campaign.shrinkBudget,
                                    comparison.shouldKeepShrinking))
      return error;
    double deadline = summary.seconds + kConfirmationSeconds;
    if (llvm::Error error = runJobs(/*shrinkBudget=*/0,
                                    [&] { return summary.seconds < deadline; }))
      return error;
    // The leader of a group represents the members that were not finished.
    for (ShrinkJob &job : jobs)
      if (!job.confirmed && &job != &jobs[job.leaderIndex])
        jobs[job.leaderIndex].count += std::exchange(job.count, 0);
    for (ShrinkJob &job : jobs)
      if (job.count)
        if (llvm::Error error = addToSummary(job))
          return error;
    return llvm::Error::success();
  }

private:
  using Side = CompilerComparison::Side;

  llvm::Error compareAllCases() {
    Workload workload = comparison.campaign.makeWorkload(summary);
    workload.createHandler = [&] {
      return std::bind_front(&ComparisonWorker::compareCases,
                             std::make_shared<ComparisonWorker>(comparison));
    };
    workload.onResult = [&](uint64_t caseIndex, const std::string &message) {
      return addResult(caseIndex,
                       deserializeMessage<ComparisonResult>(message));
    };
    workload.onWorkerDeath = [&](uint64_t caseIndex, ProcessExit processExit) {
      return addResult(caseIndex,
                       {.head = {{makeInternalError(processExit.format())}}});
    };
    return runWorkload(workload);
  }

  llvm::Error addResult(uint64_t caseIndex, const ComparisonResult &result) {
    const CheckResult &head = result.head.result;
    for (const std::string *error : {&head.inputError, &head.environmentError})
      if (!error->empty())
        return llvm::createStringError(*error);
    summary.addCase(caseIndex, result.head);
    if (head.diagnostic.verdict == Verdict::InternalError) {
      TestCase testCase =
          comparison.campaign.getCase(caseIndex, result.attempt).testCase;
      Failure failure{head, testCase.config.pipeline, testCase};
      results::Finding *finding =
          summary.addFailure(summary.findings, caseIndex, failure);
      return finding ? comparison.onFinding(*finding, failure, Side::Head)
                     : llvm::Error::success();
    }
    bool isChangedByHead = !head.coverage.changingSteps.empty();
    results::ComparisonStatistics &statistics = *summary.comparison;
    statistics.differingCount += result.hasDifferentOutput;
    statistics.noLongerTransformedCount += result.isChangedByBase &&
                                           !isChangedByHead &&
                                           !isFailureOrRejection(head);
    statistics.newlyTransformedCount +=
        result.hasDifferentOutput && isChangedByHead && !result.isChangedByBase;
    if (result.kind != ComparisonKind::NoDifference)
      addToGroup(caseIndex, result);
    return llvm::Error::success();
  }

  void addToGroup(uint64_t caseIndex, const ComparisonResult &result) {
    const Diagnostic &failure = result.failure.diagnostic;
    std::string suspects = failure.formatSuspects();
    summary.passes[suspects].failureCount += result.kind != ComparisonKind::Fix;
    FailureGroup &group = groups[{result.kind, failure.verdict, suspects,
                                  triage::getCauseKey(failure)}];
    ++group.count;
    group.smallestCases.emplace(
        std::pair(result.failure.coverage.opCount, caseIndex), result);
    if (group.smallestCases.size() > kMaxShrunkPerGroup)
      group.smallestCases.erase(std::prev(group.smallestCases.end()));
    if (result.kind == ComparisonKind::Regression)
      comparison.campaign.onReport(caseIndex, result.head);
  }

  void createJobs() {
    for (const auto &[key, group] : groups) {
      size_t leaderIndex = jobs.size();
      for (const auto &[rank, result] : group.smallestCases) {
        // Identical failures are not shrunk, so one case represents them all.
        if (result.kind == ComparisonKind::SameFailure) {
          jobs.push_back({rank.second, &result, group.count, leaderIndex,
                          ConfirmedDifference()});
          break;
        }
        uint64_t count = jobs.size() == leaderIndex
                             ? group.count - group.smallestCases.size() + 1
                             : 1;
        jobs.push_back({rank.second, &result, count, leaderIndex});
      }
    }
  }

  /// Runs the unfinished jobs until `shouldContinue` returns false.
  llvm::Error runJobs(size_t shrinkBudget,
                      std::function<bool()> shouldContinue) {
    std::vector<ShrinkJob *> unfinished;
    for (ShrinkJob &job : jobs)
      if (!job.confirmed)
        unfinished.push_back(&job);
    Campaign campaign{.workerCount = comparison.campaign.workerCount,
                      .getNextCaseIndex = makeIndexSequence(unfinished.size()),
                      .shouldContinue = std::move(shouldContinue)};
    Workload workload = campaign.makeWorkload(summary);
    workload.createHandler = [&] {
      return [&, worker = std::make_shared<ComparisonWorker>(comparison)](
                 llvm::ArrayRef<uint64_t> batch, JobReporter reporter) {
        const ShrinkJob &job = *unfinished[batch.front()];
        reporter.sendResult(serializeMessage(worker->confirmAndShrink(
            job.caseIndex, *job.result, shrinkBudget)));
      };
    };
    workload.onResult = [&](uint64_t index, const std::string &message) {
      unfinished[index]->confirmed =
          deserializeMessage<ConfirmedDifference>(message);
      return llvm::Error::success();
    };
    workload.onWorkerDeath = [](auto &&...) { return llvm::Error::success(); };
    return runWorkload(workload);
  }

  /// Returns what to report for `job`, or nothing if it is only a skip reason.
  std::optional<ConfirmedDifference> getDifference(const ShrinkJob &job) {
    const ComparisonResult &result = *job.result;
    if (job.confirmed && job.confirmed->failure)
      return job.confirmed;
    if (isSharedFailure(result.kind))
      return ConfirmedDifference{Failure{result.failure}, result.kind};
    // A regression that there was no time to confirm is kept unshrunk. Both
    // sides may have an intermittent crash, so an unconfirmed crash only marks
    // the run as unfinished.
    const Diagnostic &failure = result.failure.diagnostic;
    if (!job.confirmed && result.kind == ComparisonKind::Regression) {
      if (failure.verdict != Verdict::Crash)
        return ConfirmedDifference{Failure{.result = result.failure,
                                           .unshrunkCaseIndex = job.caseIndex},
                                   result.kind};
      summary.unfinishedShards = summary.shards;
    }
    summary.addSkipReason(
        {Verdict::Inconclusive, job.count, job.caseIndex,
         llvm::formatv(
             "{0}: only {1} gave {2}, and {3}", failure.formatSuspects(),
             result.kind == ComparisonKind::Fix ? "base" : "head",
             stringifyVerdict(failure.verdict),
             job.confirmed ? "reruns did not confirm it"
                           : "the run ended before that was confirmed")});
    return std::nullopt;
  }

  llvm::Error addToSummary(const ShrinkJob &job) {
    std::optional<ConfirmedDifference> difference = getDifference(job);
    if (!difference)
      return llvm::Error::success();
    Failure &failure = *difference->failure;
    Side side =
        job.result->kind == ComparisonKind::Fix ? Side::Base : Side::Head;
    if (!failure.reproducer) {
      failure.reproducer =
          comparison.campaign.getCase(job.caseIndex, job.result->attempt)
              .testCase;
      if (side == Side::Base && comparison.basePipeline)
        failure.reproducer->config.pipeline = *comparison.basePipeline;
      failure.pipeline = failure.reproducer->config.pipeline;
    }
    results::Findings *list = &summary.sharedFailures;
    if (difference->kind == ComparisonKind::Regression)
      list = &summary.findings;
    else if (difference->kind == ComparisonKind::Fix)
      list = &summary.fixed;
    else // Shared failures are distinguished only by verdict, pass and crash.
      failure.signature.clear();
    results::Finding *finding =
        summary.addFailure(*list, job.caseIndex, failure);
    (*list)[failure.getId()].count += job.count - 1;
    if (!finding)
      return llvm::Error::success();
    finding->isExposed = difference->isExposed;
    return comparison.onFinding(*finding, failure, side);
  }

  const CompilerComparison &comparison;
  results::Summary &summary;
  FailureGroups groups;
  std::vector<ShrinkJob> jobs;
};

} // namespace

llvm::Error CompilerComparison::run(results::Summary &summary) const {
  return ComparisonRun(*this, summary).run();
}

} // namespace redcheck::campaign
