#ifndef REDCHECK_REPORTS_TEXT_H
#define REDCHECK_REPORTS_TEXT_H

#include "results/Summary.h"

namespace redcheck::reports {

/// Formats the result for the user's program `name`.
std::string formatResult(llvm::StringRef name, const CheckResult &result);

/// Formats the findings, the skip reasons and the totals of a campaign.
std::string formatSummary(const results::Summary &summary);

} // namespace redcheck::reports

#endif
