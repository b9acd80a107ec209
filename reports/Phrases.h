#ifndef REDCHECK_REPORTS_PHRASES_H
#define REDCHECK_REPORTS_PHRASES_H

#include "results/Status.h"

/// Pieces of text that several report formats share.
namespace redcheck::reports {

/// Returns a phrase such as "1 program" or "2 programs".
std::string formatCount(uint64_t count, std::string_view noun,
                        std::string_view pluralSuffix = "s");

/// Returns a phrase such as "miscompile by cse on cuda (ptx-emulator)".
std::string formatHeadline(const results::FailureDetails &details);
/// Returns the message, the call, the crash signature and the schedule as
/// indented lines.
std::string formatDetails(const results::FailureDetails &details);

/// Returns a phrase such as "1 new finding, 2 known".
std::string formatFindingCounts(const results::Summary &summary);
/// Like `formatFindingCounts`, but also reports unmet coverage requirements.
std::string formatOverallVerdict(const results::Summary &summary);

/// Returns lines that summarize the run and report missing results.
std::vector<std::string> formatTotals(const results::Summary &summary);
/// Returns one line for each requirement that was not met.
std::vector<std::string>
formatShortfalls(const results::CampaignStatus &status);

/// Replaces the invalid UTF-8 sequences of `text`.
std::string toValidUtf8(llvm::StringRef text);

} // namespace redcheck::reports

#endif
