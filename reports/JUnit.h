#ifndef REDCHECK_REPORTS_JUNIT_H
#define REDCHECK_REPORTS_JUNIT_H

#include "results/ReplayResult.h"

namespace redcheck::reports {

/// Formats a corpus replay as JUnit XML, with one test for each case.
std::string formatReplayAsJUnit(llvm::ArrayRef<results::ReplayResult> replays,
                                double seconds);

} // namespace redcheck::reports

#endif
