#ifndef REDCHECK_REPORTS_FORMATS_H
#define REDCHECK_REPORTS_FORMATS_H

#include "llvm/Support/Error.h"

#include <array>

namespace redcheck::results {
struct Summary;
} // namespace redcheck::results

namespace redcheck::reports {

/// Formats a campaign. `dataDirectory` holds the installed templates.
using ReportFunction = llvm::Expected<std::string>(
    const results::Summary &summary, llvm::StringRef dataDirectory);

#define REPORT_FORMAT(name, function) ReportFunction function;
#include "reports/Formats.def"

/// A value of `redcheck report --format`.
struct ReportFormat {
  std::string_view name;
  ReportFunction *format;
};

inline constexpr auto kReportFormats = std::to_array<ReportFormat>({
#define REPORT_FORMAT(name, function) {name, function},
#include "reports/Formats.def"
});

} // namespace redcheck::reports

#endif
