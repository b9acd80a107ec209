#include "tools/redcheck/Output.h"

#include "reports/Phrases.h"
#include "reports/Text.h"

namespace redcheck::cli {

void printError(const llvm::Twine &message) {
  llvm::errs() << "redcheck: error: " << message << "\n";
}

void printJson(const results::Json &object) {
  llvm::outs() << results::formatJson(object);
}

ExitStatus printSummary(const results::Summary &summary,
                        const Options &options) {
  if (options.json)
    printJson(toJson(summary));
  else
    llvm::outs() << reports::formatSummary(summary);
  return reportStatus(getStatus(summary));
}

ExitStatus reportStatus(const results::CampaignStatus &status) {
  llvm::outs().flush();
  if (status.exitStatus == kExitInsufficientCoverage)
    for (const std::string &line : reports::formatShortfalls(status))
      llvm::errs() << "redcheck: " << line << "\n";
  return status.exitStatus;
}

} // namespace redcheck::cli
