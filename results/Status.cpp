#include "results/Status.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::results {

/// Returns the names of the steps that the options of a campaign put under
/// test, as the keys of `Summary::changesByStep` spell them.
static std::vector<std::string>
getStepsUnderTest(std::map<std::string, std::string> options) {
  auto hasPasses = [](llvm::StringRef text) {
    std::optional<lowering::Pipeline> pipeline =
        expectedToStdOptional(lowering::Pipeline::parse(text));
    return pipeline && !pipeline->empty();
  };
  std::vector<std::string> steps;
  if (hasPasses(options["pipeline"]))
    steps.emplace_back("pipeline");
  for (llvm::StringRef stage : llvm::split(options["stage"], "; "))
    if (auto [name, pipeline] = stage.split('='); hasPasses(pipeline))
      steps.emplace_back(name.trim());
  return steps;
}

static void checkChanges(const Summary &summary,
                         std::vector<std::string> &shortfalls) {
  auto requireChanges = [&](const std::string &subject, uint64_t programCount) {
    if (programCount < summary.requirements.minChanged)
      shortfalls.push_back(llvm::formatv(
          "{0} changed {1} program{2}, apart from incidental folding (see "
          "--min-changed)",
          subject, programCount, programCount == 1 ? "" : "s"));
  };
  size_t previousCount = shortfalls.size();
  for (const std::string &step : getStepsUnderTest(summary.options))
    requireChanges(
        step == "pipeline" ? "your pipeline" : "your " + step + " stage",
        summary.changesByStep.contains(step) ? summary.changesByStep.at(step)
                                             : 0);
  // Only a campaign records a target among its options, and without a pipeline
  // it samples the pass pool.
  if (summary.options.contains("target") &&
      !summary.options.contains("pipeline"))
    requireChanges("the passes of the pool", summary.changedCount);
  if (shortfalls.size() > previousCount)
    return;
  for (const std::string &name : summary.requirements.passesToChange)
    if (auto pass = summary.passes.find(name); pass != summary.passes.end())
      requireChanges("the pass " + name,
                     pass->second.changeCount + pass->second.failureCount);
}

static void checkShards(const Summary &summary,
                        std::vector<std::string> &shortfalls) {
  if (summary.isMerged()) {
    std::vector<uint64_t> missing = summary.getMissingShards();
    if (!missing.empty())
      shortfalls.push_back(llvm::formatv("shards are missing: {0}",
                                         llvm::iterator_range(missing)));
    else if (summary.programCount < summary.requirements.caseCount)
      shortfalls.push_back(llvm::formatv(
          "the shards hold {0} of {1} cases; give each the same --cases",
          summary.programCount, summary.requirements.caseCount));
  }
  if (summary.unfinishedShards.empty())
    return;
  if (summary.shardCount == 1)
    shortfalls.emplace_back("the run is unfinished");
  else
    shortfalls.push_back(
        llvm::formatv("shards are unfinished: {0}",
                      llvm::iterator_range(summary.unfinishedShards)));
}

static std::vector<std::string> findShortfalls(const Summary &summary) {
  const Requirements &requirements = summary.requirements;
  std::vector<std::string> shortfalls;
  if (requirements.minJudged > 0)
    for (const std::string &file : summary.unjudgedFiles)
      shortfalls.push_back("no function of " + file + " was judged");
  if (double(summary.judgedFunctionCount) <
      requirements.minJudged *
          double(std::max<uint64_t>(summary.functionCount, 1)))
    shortfalls.push_back(
        llvm::formatv("{0} of {1} {2} were judged (see --min-judged)",
                      summary.judgedFunctionCount, summary.functionCount,
                      summary.seed ? "programs" : "functions"));
  for (const std::string &name : requirements.passesToRun)
    if (requirements.minChanged && !summary.passes.contains(name))
      shortfalls.push_back("the pass " + name +
                           " never ran: no program reached it with an op that "
                           "matches its anchor");
  // If two compilers differ on a program, one of them has changed it.
  if (!summary.comparison || !summary.comparison->differingCount)
    checkChanges(summary, shortfalls);
  checkShards(summary, shortfalls);
  return shortfalls;
}

static bool hasInternalError(const Summary &summary) {
  return summary.verdicts.contains(Verdict::InternalError) ||
         llvm::any_of(summary.findings, [](const auto &entry) {
           return entry.second.verdict == Verdict::InternalError;
         });
}

CampaignStatus getStatus(const Summary &summary) {
  CampaignStatus status{.shortfalls = findShortfalls(summary)};
  if (hasInternalError(summary))
    status.exitStatus = kExitError;
  else if (summary.countNewFindings())
    status.exitStatus = kExitFinding;
  else if (!status.shortfalls.empty())
    status.exitStatus = kExitInsufficientCoverage;
  return status;
}

} // namespace redcheck::results
