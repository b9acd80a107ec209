#ifndef REDCHECK_TOOLS_REDCHECK_CAMPAIGNOPTIONS_H
#define REDCHECK_TOOLS_REDCHECK_CAMPAIGNOPTIONS_H

#include "campaign/CaseSource.h"
#include "results/ResultStore.h"
#include "tools/redcheck/SharedOptions.h"

/// Interprets the options of the commands that generate cases.
namespace redcheck::cli {

inline constexpr llvm::StringLiteral kDefaultFuzzTargets = "cuda,vulkan";

/// The seed is random unless the options have one.
llvm::Expected<campaign::CaseSource>
makeCaseSource(const Options &options, llvm::StringRef defaultTargets,
               harness::Toolchain &toolchain);

/// Returns a campaign over the cases of `source` that `checkpoint` has not
/// finished, within the limits of the options. The arguments must outlive it.
campaign::Campaign makeCampaign(const Options &options,
                                const campaign::CaseSource &source,
                                const results::Checkpoint &checkpoint);

/// Returns a summary without results that identifies the campaign.
results::Summary makeInitialSummary(const Options &options,
                                    const campaign::CaseSource &source,
                                    harness::Toolchain &toolchain);

/// Runs the self-check on each target of `config`.
llvm::Error runSelfChecks(const Options &options, const TestConfig &config,
                          harness::Toolchain &toolchain);

} // namespace redcheck::cli

#endif
