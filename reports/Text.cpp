#include "reports/Text.h"

#include "reports/Formats.h"
#include "reports/Phrases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace redcheck::reports {

std::string formatResult(llvm::StringRef name, const CheckResult &result) {
  auto details = results::FailureDetails::fromResult(result);
  std::string text = llvm::formatv(
      "{0}: {1}\n{2}", name, formatHeadline(details), formatDetails(details));
  for (const auto &[function, message] : result.otherFailures)
    text += llvm::formatv("  also fails: @{0}: {1}\n", function, message);
  if (result.coverage.functionCount > 1)
    for (const auto &[function, reason] : result.coverage.skippedFunctions)
      text += llvm::formatv("  not judged: @{0}: {1}\n", function, reason);
  return text;
}

static void printFinding(llvm::raw_ostream &os, llvm::StringRef label,
                         const results::Finding &finding) {
  if (finding.isKnown)
    os << "known: ";
  else if (finding.verdict != Verdict::InternalError)
    os << label;
  os << formatHeadline(finding) << ": "
     << formatCount(finding.count, "program");
  if (finding.isKnown) {
    os << ", as " << llvm::sys::path::stem(finding.knownAs) << "\n";
    return;
  }
  os << ", first case " << finding.firstCase << "\n";
  if (finding.isExposed)
    os << "  it only exposes a bug that base has too\n";
  if (!finding.isShrunk)
    os << "  the run ended before it was shrunk and matched against the "
          "corpus\n";
  os << formatDetails(finding) << "  pipeline: " << finding.pipeline
     << "\n  signature: " << llvm::join(finding.signature, "; ")
     << "\n  repeat: " << finding.command << "\n\n";
}

static void printSkipReasons(llvm::raw_ostream &os,
                             const results::SkipReasons &skipReasons) {
  constexpr size_t kMaxReasons = 8;
  std::vector<const results::SkipReason *> reasons =
      sortSkipReasons(skipReasons);
  for (const results::SkipReason *reason :
       llvm::ArrayRef(reasons).take_front(kMaxReasons))
    os << llvm::formatv("{0}: {1}, such as case {2}: {3}\n",
                        stringifyVerdict(reason->verdict),
                        formatCount(reason->count, "program"),
                        reason->firstCase, reason->description);
  if (reasons.size() > kMaxReasons)
    os << "and " << formatCount(reasons.size() - kMaxReasons, "more reason")
       << ", which --json lists\n";
  if (!reasons.empty())
    os << "\n";
}

std::string formatSummary(const results::Summary &summary) {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (const results::Finding *finding : sortFindings(summary.findings))
    printFinding(os, summary.comparison ? "regression: " : "", *finding);
  for (const results::Finding *finding : sortFindings(summary.fixed))
    printFinding(os, "fixed: ", *finding);
  for (const results::Finding *finding : sortFindings(summary.sharedFailures))
    os << "in both: " << formatHeadline(*finding) << ": "
       << formatCount(finding->count, "program") << "\n";
  if (summary.countNewFindings() < summary.findings.size() ||
      !summary.sharedFailures.empty())
    os << "\n";
  printSkipReasons(os, summary.skipReasons);
  os << llvm::join(formatTotals(summary), "\n") << "\n"
     << formatOverallVerdict(summary);
  if (!summary.comparison && !summary.findings.empty() &&
      getStatus(summary).exitStatus == kExitSuccess)
    os << ": each failure is a bug that the corpus has already";
  os << "\n";
  return text;
}

llvm::Expected<std::string> formatTextReport(const results::Summary &summary,
                                             llvm::StringRef) {
  std::string text = formatSummary(summary);
  for (const std::string &line : formatShortfalls(getStatus(summary)))
    text += line + "\n";
  return text;
}

} // namespace redcheck::reports
