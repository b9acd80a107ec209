#include "reports/Phrases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace redcheck::reports {

std::string formatCount(uint64_t count, std::string_view noun,
                        std::string_view pluralSuffix) {
  return llvm::formatv("{0} {1}{2}", count, noun,
                       count == 1 ? "" : pluralSuffix);
}

std::string formatHeadline(const results::FailureDetails &details) {
  std::string text(stringifyVerdict(details.verdict));
  if (!details.passes.empty())
    text += " by " + details.passes;
  if (!details.executor.empty() && details.verdict != Verdict::Pass)
    text += llvm::formatv(" on {0} ({1})", details.target, details.executor);
  return details.isFlaky ? text + ", flaky" : text;
}

std::string formatDetails(const results::FailureDetails &details) {
  std::string text;
  for (auto [label, value] : {std::pair("", &details.message),
                              {"call: ", &details.call},
                              {"in: ", &details.crashSignature},
                              {"schedule: ", &details.schedule}})
    if (!value->empty())
      text += llvm::formatv("  {0}{1}\n", label, *value);
  return text;
}

std::string formatFindingCounts(const results::Summary &summary) {
  uint64_t internalErrorCount =
      llvm::count_if(summary.findings, [](const auto &entry) {
        return entry.second.verdict == Verdict::InternalError;
      });
  std::string prefix =
      internalErrorCount
          ? formatCount(internalErrorCount, "internal error") + ", "
          : "";
  uint64_t newCount = summary.countNewFindings() - internalErrorCount;
  if (!summary.comparison)
    return llvm::formatv("{0}{1}, {2} known", prefix,
                         formatCount(newCount, "new finding"),
                         summary.findings.size() - summary.countNewFindings());
  return llvm::formatv("{0}{1}, {2}, {3} of both", prefix,
                       formatCount(newCount, "regression"),
                       formatCount(summary.fixed.size(), "fix", "es"),
                       formatCount(summary.sharedFailures.size(), "failure"));
}

std::string formatOverallVerdict(const results::Summary &summary) {
  std::string text = formatFindingCounts(summary);
  if (getStatus(summary).exitStatus == kExitInsufficientCoverage)
    text += ", but too little was judged";
  return text;
}

std::vector<std::string>
formatShortfalls(const results::CampaignStatus &status) {
  std::vector<std::string> lines;
  for (const std::string &shortfall : status.shortfalls)
    lines.push_back("too little was judged: " + shortfall);
  return lines;
}

static std::string formatTargetTotals(Target target,
                                      const results::TargetSummary &total) {
  std::string line =
      llvm::formatv("{0} ({1}): {2} judged", stringifyTarget(target),
                    total.executor, total.judgedCount);
  if (getTargetInfo(target).isParallel)
    line += llvm::formatv(", {0} with a parallel reduction",
                          total.parallelReductionCount);
  return line;
}

static std::string formatProgramTotals(const results::Summary &summary) {
  std::string line = llvm::formatv(
      "{0}, {1} changed, {2}", formatCount(summary.programCount, "program"),
      summary.changedCount, formatCount(summary.executionCount, "execution"));
  if (summary.droppedInputCount)
    line += llvm::formatv(", {0} dropped",
                          formatCount(summary.droppedInputCount, "input set"));
  line += llvm::formatv(" in {0:f1} s", summary.seconds);
  const char *separator = ": ";
  for (auto [verdict, count] : summary.verdicts)
    line += llvm::formatv("{0}{1} {2}", std::exchange(separator, ", "), count,
                          stringifyVerdict(verdict));
  return line;
}

static std::string
formatComparisonTotals(const results::ComparisonStatistics &comparison) {
  if (!comparison.differingCount)
    return "base and head gave the same IR for every program, so no program "
           "showed what the change does";
  return llvm::formatv("base and head differ on {0}; {1} no longer "
                       "transformed, {2} newly transformed",
                       formatCount(comparison.differingCount, "program"),
                       comparison.noLongerTransformedCount,
                       comparison.newlyTransformedCount);
}

std::vector<std::string> formatTotals(const results::Summary &summary) {
  std::vector<std::string> lines;
  for (const auto &[target, total] : summary.targets)
    lines.push_back(formatTargetTotals(target, total));
  lines.push_back(formatProgramTotals(summary));
  if (summary.comparison)
    lines.push_back(formatComparisonTotals(*summary.comparison));
  if (std::vector<uint64_t> missing = summary.getMissingShards();
      !missing.empty() && summary.shards.size() == 1)
    lines.push_back(llvm::formatv("this is shard {0} of {1}",
                                  summary.shards.front(), summary.shardCount));
  else if (!missing.empty())
    lines.push_back(
        llvm::formatv("missing shards: {0}", llvm::iterator_range(missing)));
  if (!summary.unfinishedShards.empty() && summary.shardCount == 1)
    lines.emplace_back("the campaign is unfinished");
  else if (!summary.unfinishedShards.empty())
    lines.push_back(
        llvm::formatv("unfinished shards: {0}",
                      llvm::iterator_range(summary.unfinishedShards)));
  return lines;
}

std::string toValidUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace redcheck::reports
