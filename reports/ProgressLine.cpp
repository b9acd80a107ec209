#include "reports/ProgressLine.h"

#include "reports/Phrases.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::reports {

void ProgressLine::update() {
  constexpr double kTerminalIntervalSeconds = 0.2;
  constexpr double kLogIntervalSeconds = 10;
  if (summary.seconds - lastUpdateSeconds <
      (isTerminal ? kTerminalIntervalSeconds : kLogIntervalSeconds))
    return;
  lastUpdateSeconds = summary.seconds;
  clear();
  std::string counts =
      summary.comparison
          ? std::to_string(summary.comparison->differingCount) + " differ"
          : formatFindingCounts(summary);
  // Standard error is unbuffered, so format the whole line before writing it.
  os << llvm::formatv(
            "{0:f0} s: {1} ({2:f0}/s), {3} judged, {4}{5}", summary.seconds,
            formatCount(summary.programCount, "program"),
            double(summary.programCount) / summary.seconds,
            summary.countJudgedPrograms(), counts, isTerminal ? "" : "\n")
            .str();
}

void ProgressLine::printFinding(const results::Finding &finding) {
  clear();
  os << llvm::formatv("case {0}: {1}\n", finding.firstCase,
                      formatHeadline(finding))
            .str();
}

void ProgressLine::clear() {
  if (isTerminal)
    os << "\r\033[K";
}

} // namespace redcheck::reports
