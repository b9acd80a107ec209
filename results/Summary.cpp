#include "results/Summary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::results {

static constexpr const char *kMergedBuildHash = "merged";

std::string SkipReason::getKey() const {
  constexpr size_t kMaxLength = 100;
  std::string key = std::string(stringifyVerdict(verdict)) + description;
  std::erase_if(key, std::not_fn(llvm::isAlpha));
  return key.substr(0, kMaxLength);
}

std::vector<const SkipReason *> sortSkipReasons(const SkipReasons &reasons) {
  std::vector<const SkipReason *> sorted;
  for (const auto &[key, reason] : reasons)
    sorted.push_back(&reason);
  std::ranges::sort(sorted, {}, [](const SkipReason *reason) {
    return std::pair(-int64_t(reason->count), reason->firstCase);
  });
  return sorted;
}

/// Adds the counts, and keeps the details of the lower case index.
template <typename Group>
static void mergeGroup(Group &group, const Group &other) {
  uint64_t count = group.count + other.count;
  if (!group.count || other.firstCase < group.firstCase)
    group = other;
  group.count = count;
}

static void mergeFinding(Findings &findings, const Finding &other) {
  Finding &finding = findings[other.id];
  double firstSeconds = finding.count
                            ? std::min(finding.firstSeconds, other.firstSeconds)
                            : other.firstSeconds;
  mergeGroup(finding, other);
  finding.firstSeconds = firstSeconds;
}

static void addPassCounts(std::map<std::string, PassSummary> &passes,
                          const CaseReport &report) {
  const auto &passChanges = report.result.coverage.passChanges;
  for (const auto &[name, isChanged] : passChanges) {
    ++passes[name].runCount;
    passes[name].changeCount += isChanged;
  }
  for (const Failure &failure : report.failures) {
    std::string name = failure.result.diagnostic.formatSuspects();
    ++passes[name].failureCount;
    passes[name].runCount += !passChanges.contains(name);
  }
}

void Summary::addCase(uint64_t caseIndex, const CaseReport &report) {
  const Diagnostic &diagnostic = report.result.diagnostic;
  const CheckCoverage &coverage = report.result.coverage;
  Verdict verdict = diagnostic.verdict;
  ++programCount;
  ++verdicts[verdict];
  unsigned minSize = std::bit_floor(coverage.opCount);
  ++programSizes[llvm::formatv("{0:d3}-{1:d3}", minSize,
                               std::max(2 * minSize, 1U) - 1)];
  changedCount += !coverage.changingSteps.empty();
  for (const std::string &step : coverage.changingSteps)
    ++changesByStep[step];
  addPassCounts(passes, report);
  for (const std::string &feature : report.features)
    ++features[feature];
  droppedInputCount += coverage.droppedInputCount;
  // A program without functions, or one whose process died, counts as one.
  uint64_t functionsInCase = std::max(coverage.functionCount, 1U);
  functionCount += functionsInCase;
  if (isJudged(verdict))
    judgedFunctionCount += std::max<uint64_t>(
        functionsInCase - coverage.skippedFunctions.size(), isFinding(verdict));
  for (const auto &[target, run] : coverage.targetRuns) {
    TargetSummary &total = targets[target];
    total.executor = run.executor;
    total.judgedCount += run.isJudged;
    total.parallelReductionCount += run.ranParallelReduction;
    executionCount += run.executionCount;
    for (const std::string &reduction : report.reductions)
      total.reductions[reduction] += run.isJudged;
  }
  if (!isJudged(verdict) && !isFinding(verdict))
    addSkipReason(
        {verdict, 1, caseIndex,
         diagnostic.suspectPasses.empty()
             ? diagnostic.format()
             : diagnostic.formatSuspects() + ": " + diagnostic.format()});
}

void Summary::addSkipReason(const SkipReason &reason) {
  mergeGroup(skipReasons[reason.getKey()], reason);
}

Finding *Summary::addFailure(Findings &list, uint64_t caseIndex,
                             const Failure &failure) const {
  Finding &finding = list[failure.getId()];
  if (finding.count && caseIndex >= finding.firstCase) {
    ++finding.count;
    return nullptr;
  }
  Finding added = Finding::fromFailure(failure);
  added.count = 1;
  added.firstCase = caseIndex;
  added.firstSeconds = seconds;
  mergeFinding(list, added);
  return &finding;
}

static void addCounts(auto &totals, const auto &counts) {
  for (const auto &[key, count] : counts)
    totals[key] += count;
}

static void mergeTarget(TargetSummary &total, const TargetSummary &other) {
  // Shards may have run on different devices.
  for (auto name : {&TargetSummary::executor, &TargetSummary::description})
    if (!llvm::StringRef(total.*name).contains(other.*name))
      total.*name += ((total.*name).empty() ? "" : " and ") + other.*name;
  total.judgedCount += other.judgedCount;
  total.parallelReductionCount += other.parallelReductionCount;
  addCounts(total.reductions, other.reductions);
}

void Summary::merge(const Summary &other) {
  // Shards run concurrently.
  seconds = std::max(seconds, other.seconds);
  requirements.caseCount =
      std::max(requirements.caseCount, other.requirements.caseCount);
  requirements.minJudged =
      std::max(requirements.minJudged, other.requirements.minJudged);
  requirements.minChanged =
      std::max(requirements.minChanged, other.requirements.minChanged);
  for (auto counter : {&Summary::programCount, &Summary::executionCount,
                       &Summary::changedCount, &Summary::droppedInputCount,
                       &Summary::functionCount, &Summary::judgedFunctionCount})
    this->*counter += other.*counter;
  for (auto counts :
       {&Summary::changesByStep, &Summary::programSizes, &Summary::features})
    addCounts(this->*counts, other.*counts);
  addCounts(verdicts, other.verdicts);
  for (const auto &[name, pass] : other.passes)
    for (auto counter : {&PassSummary::runCount, &PassSummary::changeCount,
                         &PassSummary::failureCount})
      passes[name].*counter += pass.*counter;
  for (const auto &[target, total] : other.targets)
    mergeTarget(targets[target], total);
  for (auto list :
       {&Summary::findings, &Summary::fixed, &Summary::sharedFailures})
    for (const auto &[id, finding] : other.*list)
      mergeFinding(this->*list, finding);
  for (const auto &[key, reason] : other.skipReasons)
    addSkipReason(reason);
  if (comparison && other.comparison)
    for (auto counter : {&ComparisonStatistics::differingCount,
                         &ComparisonStatistics::noLongerTransformedCount,
                         &ComparisonStatistics::newlyTransformedCount,
                         &ComparisonStatistics::corpusCaseCount})
      (*comparison).*counter += (*other.comparison).*counter;
  for (auto list : {&Summary::shards, &Summary::unfinishedShards}) {
    llvm::append_range(this->*list, other.*list);
    llvm::sort(this->*list);
  }
}

uint64_t Summary::countNewFindings() const {
  return std::ranges::count_if(
      findings, [](const auto &entry) { return !entry.second.isKnown; });
}

uint64_t Summary::countJudgedPrograms() const {
  uint64_t total = 0;
  for (auto [verdict, count] : verdicts)
    total += isJudged(verdict) ? count : 0;
  return total;
}

std::vector<uint64_t> Summary::getMissingShards() const {
  std::vector<uint64_t> missing;
  for (uint64_t shard = 0; !shards.empty() && shard < shardCount; ++shard)
    if (!std::ranges::binary_search(shards, shard))
      missing.push_back(shard);
  return missing;
}

void Summary::markAsMerged() { versions[kBuildHashKey] = kMergedBuildHash; }

bool Summary::isMerged() const {
  auto build = versions.find(kBuildHashKey);
  return build != versions.end() && build->second == kMergedBuildHash;
}

} // namespace redcheck::results
