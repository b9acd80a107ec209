#include "results/Json.h"
#include "reports/Formats.h"

namespace redcheck::reports {

llvm::Expected<std::string> formatJsonReport(const results::Summary &summary,
                                             llvm::StringRef) {
  return results::formatJson(toJson(summary));
}

} // namespace redcheck::reports
