#ifndef REDCHECK_REPORTS_DIFF_H
#define REDCHECK_REPORTS_DIFF_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace redcheck::reports {

struct DiffLine {
  /// '-' for a removed line, '+' for an added one and ' ' for a common one.
  char sign;
  llvm::StringRef text;
};

/// Returns a line diff of the IR texts `before` and `after`. Lines that differ
/// only in their indentation and in the names of SSA values count as equal.
std::vector<DiffLine> diffLines(llvm::StringRef before, llvm::StringRef after);

} // namespace redcheck::reports

#endif
