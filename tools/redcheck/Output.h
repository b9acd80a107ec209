#ifndef REDCHECK_TOOLS_REDCHECK_OUTPUT_H
#define REDCHECK_TOOLS_REDCHECK_OUTPUT_H

#include "results/Json.h"
#include "tools/redcheck/Options.h"

namespace redcheck::cli {

void printError(const llvm::Twine &message);
void printJson(const results::Json &object);
/// Prints `summary` as text or as JSON, and returns `reportStatus` for it.
ExitStatus printSummary(const results::Summary &summary,
                        const Options &options);
/// Prints the shortfalls that determine the exit status, and returns that
/// status.
ExitStatus reportStatus(const results::CampaignStatus &status);

} // namespace redcheck::cli

#endif
