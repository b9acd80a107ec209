#include "core/ReductionKind.h"
#include "reports/Diff.h"
#include "reports/Formats.h"
#include "reports/Phrases.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Mustache.h"
#include "llvm/Support/Path.h"

// Each `make...View` function builds a part of the data for report.html.
namespace redcheck::reports {

using llvm::json::Array;
using llvm::json::Object;

/// Leaves out the entries with an empty value.
static Array makeTableView(const auto &entries) {
  Array rows;
  for (const auto &[name, value] : entries)
    if (std::string text = llvm::formatv("{0}", value); !text.empty())
      rows.push_back(
          Object{{"name", toValidUtf8(name)}, {"value", toValidUtf8(text)}});
  return rows;
}

static Array makeDiffView(const results::Finding &finding) {
  Array lines;
  if (finding.after.empty())
    return lines;
  for (DiffLine line : diffLines(finding.before, finding.after))
    lines.push_back(Object{
        {"change", line.sign == '+'   ? "add"
                   : line.sign == '-' ? "drop"
                                      : "keep"},
        {"text",
         toValidUtf8(llvm::formatv("{0} {1}", line.sign, line.text).str())}});
  return lines;
}

static Object makeFindingView(const results::Finding &finding,
                              const char *status) {
  // The race has a row of its own.
  llvm::StringRef message = finding.message;
  if (!finding.race.empty())
    message.consume_back("; " + finding.race);
  std::vector<std::pair<std::string, std::string>> details = {
      {"What happens", message.str()},
      {"Shrunk", finding.isShrunk ? "" : "no; the run ended first"},
      {"Race", finding.race},
      {"Schedule", finding.schedule},
      {"Call", finding.call},
      {"Crash signature", finding.crashSignature},
      {"Executed by", finding.executor},
      {"Pipeline", finding.pipeline},
      {"Signature", llvm::join(finding.signature, "; ")},
      {"Known as", llvm::sys::path::stem(finding.knownAs).str()},
      {"First case", std::to_string(finding.firstCase)}};
  Array diff = makeDiffView(finding);
  auto file = llvm::MemoryBuffer::getFile(finding.reproducerPath);
  return Object{
      {"id", toValidUtf8(finding.id)},
      {"status", status},
      {"kind", std::string(stringifyVerdict(finding.verdict))},
      {"pass", toValidUtf8(finding.passes)},
      {"programs", formatCount(finding.count, "program")},
      {"message", toValidUtf8(message)},
      {"flaky", finding.isFlaky},
      {"exposed", finding.isExposed},
      {"details", makeTableView(details)},
      {"commands",
       finding.command.empty() ? Array() : Array{toValidUtf8(finding.command)}},
      {"hasDiff", !diff.empty()},
      {"diff", std::move(diff)},
      {"text", toValidUtf8(file ? (*file)->getBuffer() : finding.before)}};
}

static Array makeFindingsView(const results::Summary &summary) {
  Array findings;
  const char *newStatus = summary.comparison ? "regression" : "new";
  for (const results::Finding *finding : sortFindings(summary.findings))
    findings.push_back(
        makeFindingView(*finding, finding->isKnown ? "known" : newStatus));
  for (const results::Finding *finding : sortFindings(summary.fixed))
    findings.push_back(makeFindingView(*finding, "fixed"));
  for (const results::Finding *finding : sortFindings(summary.sharedFailures))
    findings.push_back(makeFindingView(*finding, "both"));
  return findings;
}

/// The cell is blank if no reduction has that kind and type. Its shade is the
/// number of digits of the count.
static Object makeCoverageCellView(const results::TargetSummary &total,
                                   std::string_view gpuKind,
                                   const ScalarInfo &type) {
  if (llvm::none_of(getReductionKinds(), [&](const ReductionKind &kind) {
        return kind.gpuKind == gpuKind && kind.isFloat == (type.precision != 0);
      }))
    return Object{{"count", ""}, {"level", ""}};
  auto entry =
      total.reductions.find(llvm::formatv("{0} {1}", gpuKind, type.name).str());
  uint64_t count = entry == total.reductions.end() ? 0 : entry->second;
  std::string text = std::to_string(count);
  size_t level = count ? std::min<size_t>(text.size(), 3) : 0;
  return Object{{"count", text}, {"level", "l" + std::to_string(level)}};
}

/// Has a table for each target, with a row for each kind of reduction and a
/// column for each type.
static Array makeCoverageView(const results::Summary &summary) {
  Array tables;
  for (const auto &[target, total] : summary.targets) {
    if (total.reductions.empty())
      continue;
    Array rows;
    std::set<std::string_view> listedKinds;
    for (const ReductionKind &kind : getReductionKinds()) {
      if (!listedKinds.insert(kind.gpuKind).second)
        continue;
      Array cells;
      for (const ScalarInfo &type : kScalarInfo)
        cells.push_back(makeCoverageCellView(total, kind.gpuKind, type));
      rows.push_back(Object{{"kind", std::string(kind.gpuKind)},
                            {"cells", std::move(cells)}});
    }
    std::string title =
        llvm::formatv("{0} ({1})", stringifyTarget(target), total.executor);
    tables.push_back(
        Object{{"target", toValidUtf8(title)}, {"rows", std::move(rows)}});
  }
  return tables;
}

/// Returns the points of an SVG polyline, in a box of 600 by 100, that steps up
/// at each finding.
static std::string makeTimelineView(const results::Summary &summary) {
  auto times = llvm::map_to_vector(summary.findings, [](const auto &entry) {
    return entry.second.firstSeconds;
  });
  llvm::sort(times);
  auto getHeight = [&](size_t count) {
    return 100 - (100 * double(count) / double(times.size()));
  };
  std::string points = "0,100";
  for (auto [index, time] : llvm::enumerate(times))
    points += llvm::formatv(" {0:f1},{1:f1} {0:f1},{2:f1}",
                            600 * time / std::max(summary.seconds, 1e-3),
                            getHeight(index), getHeight(index + 1));
  return points + " 600,0";
}

static Array makeConfigurationView(const results::Summary &summary) {
  std::map<std::string, std::string> entries = summary.versions;
  for (const auto &[target, total] : summary.targets)
    entries[std::string(stringifyTarget(target))] =
        total.executor + ", " + total.description;
  for (const auto &[name, value] : summary.options)
    entries["--" + name] = value;
  if (summary.seed)
    entries["seed"] = std::to_string(*summary.seed);
  if (summary.comparison) {
    entries["base"] = summary.comparison->base;
    entries["head"] = summary.comparison->head;
  }
  return makeTableView(entries);
}

static Array makePassesView(const results::Summary &summary) {
  Array passes;
  for (const auto &[name, pass] : summary.passes)
    passes.push_back(Object{
        {"name", toValidUtf8(name)},
        {"ran", std::to_string(pass.runCount)},
        {"changed", std::to_string(100 * pass.changeCount /
                                   std::max<uint64_t>(pass.runCount, 1))},
        {"failed", std::to_string(pass.failureCount)}});
  return passes;
}

static Array makeSkipReasonsView(const results::Summary &summary) {
  Array reasons;
  for (const results::SkipReason *reason : sortSkipReasons(summary.skipReasons))
    reasons.push_back(
        Object{{"verdict", std::string(stringifyVerdict(reason->verdict))},
               {"count", std::to_string(reason->count)},
               {"reason", toValidUtf8(reason->description)}});
  return reasons;
}

static Object makePageView(const results::Summary &summary) {
  results::CampaignStatus status = getStatus(summary);
  std::vector<std::string> totals = formatShortfalls(status);
  llvm::append_range(totals, formatTotals(summary));
  Array findings = makeFindingsView(summary);
  return Object{
      {"verdict", formatOverallVerdict(summary)},
      {"failed", status.exitStatus != kExitSuccess},
      {"totals", Array(llvm::map_range(totals, toValidUtf8))},
      {"hasFindings", !findings.empty()},
      {"findings", std::move(findings)},
      {"hasTimeline", !summary.comparison && !summary.findings.empty()},
      {"timeline", makeTimelineView(summary)},
      {"findingCount", std::to_string(summary.findings.size())},
      {"seconds", llvm::formatv("{0:f0}", summary.seconds)},
      {"types", Array(llvm::map_range(kScalarInfo,
                                      [](const ScalarInfo &type) {
                                        return std::string(type.name);
                                      }))},
      {"coverage", makeCoverageView(summary)},
      {"passes", makePassesView(summary)},
      {"features", makeTableView(summary.features)},
      {"skipReasons", makeSkipReasonsView(summary)},
      {"configuration", makeConfigurationView(summary)}};
}

/// The report is one page that refers to no other file.
llvm::Expected<std::string> formatHtmlReport(const results::Summary &summary,
                                             llvm::StringRef dataDirectory) {
  std::string templatePath = dataDirectory.str() + "/report.html";
  auto templateFile = llvm::MemoryBuffer::getFile(templatePath);
  if (!templateFile)
    return llvm::createFileError(templatePath, templateFile.getError());
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::mustache::MustacheContext context(allocator, saver);
  std::string page;
  llvm::raw_string_ostream stream(page);
  llvm::mustache::Template((*templateFile)->getBuffer(), context)
      .render(makePageView(summary), stream);
  return page;
}

} // namespace redcheck::reports
