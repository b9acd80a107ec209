#ifndef REDCHECK_REPORTS_PROGRESSLINE_H
#define REDCHECK_REPORTS_PROGRESSLINE_H

#include "results/Summary.h"

#include "llvm/Support/raw_ostream.h"

namespace redcheck::reports {

/// Shows the progress of a campaign. On a terminal it rewrites one line, and in
/// a log it appends a line periodically.
class ProgressLine {
public:
  ProgressLine(llvm::raw_ostream &os, const results::Summary &summary)
      : os(os), summary(summary), isTerminal(os.is_displayed()),
        lastUpdateSeconds(summary.seconds) {}

  void update();
  void printFinding(const results::Finding &finding);
  /// Erases the line from the terminal.
  void clear();

private:
  llvm::raw_ostream &os;
  const results::Summary &summary;
  bool isTerminal;
  double lastUpdateSeconds;
};

} // namespace redcheck::reports

#endif
