#ifndef REDCHECK_RESULTS_JSON_H
#define REDCHECK_RESULTS_JSON_H

#include "results/ReplayResult.h"
#include "results/Status.h"

#include <nlohmann/json.hpp>

/// docs/commands.md documents the keys.
namespace redcheck::results {

using Json = nlohmann::json;

Json toJson(const Finding &finding);
/// Includes the status of `summary`.
Json toJson(const Summary &summary);
Json toJson(const ReplayResult &replay);
/// Converts the result for the user's program `name`.
Json toJson(llvm::StringRef name, const CheckResult &result);

/// Sets the keys `exit_status` and `shortfalls`.
void setStatus(Json &object, const CampaignStatus &status);

/// A missing key keeps its default. Throws `std::exception` on a wrong value.
Summary parseSummary(const Json &object);

/// Returns the text with a final newline, on one line if `indent` is negative.
/// Invalid UTF-8 is replaced.
std::string formatJson(const Json &value, int indent = 2);

} // namespace redcheck::results

#endif
