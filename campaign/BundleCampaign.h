#ifndef REDCHECK_CAMPAIGN_BUNDLECAMPAIGN_H
#define REDCHECK_CAMPAIGN_BUNDLECAMPAIGN_H

#include "campaign/Campaign.h"

namespace redcheck::campaign {

/// Records the cases of `campaign` instead of checking them, and counts them in
/// `summary`. Returns the packed cases in the order of their indices.
llvm::Expected<std::vector<std::string>>
recordCases(const Campaign &campaign, harness::Toolchain &toolchain,
            results::Summary &summary);

} // namespace redcheck::campaign

#endif
