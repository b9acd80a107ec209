#ifndef REDCHECK_TOOLS_REDCHECK_SHAREDOPTIONS_H
#define REDCHECK_TOOLS_REDCHECK_SHAREDOPTIONS_H

#include "campaign/Campaign.h"
#include "reports/Reproducer.h"
#include "tools/redcheck/Options.h"

/// Interprets the options that several commands have.
namespace redcheck::cli {

harness::ToolchainOptions getToolchainOptions(const Options &options);
Seconds getTimeout(const Options &options);

/// Applies the command line to `config`, which may come from a case header.
/// `defaultTargets` are used if neither names a target.
llvm::Error applyConfigOptions(const Options &options,
                               llvm::StringRef defaultTargets,
                               TestConfig &config);

/// Returns a campaign with only the worker count and the timeout set.
campaign::Campaign makeBaseCampaign(const Options &options);

/// Adds the targets of a prepared `config` to `summary`, so that it also lists
/// those on which nothing is judged.
void addTargets(const TestConfig &config, harness::Toolchain &toolchain,
                results::Summary &summary);
/// Returns the passes of `config` that must be observed to run.
std::set<std::string> getPassesToRun(const TestConfig &config,
                                     const harness::Toolchain &toolchain);

reports::Provenance getProvenance(const Options &options,
                                  harness::Toolchain &toolchain);
unsigned getMajorVersionUnderTest(harness::Toolchain &toolchain);

/// Returns the user's corpus directories, followed by the shipped one.
std::vector<std::string> getCorpusDirectories(const Options &options);
/// Returns the paths of the tool and of the plugins under test.
std::vector<std::string> getCompilerFiles(const Options &options);
/// Returns the paths of all files that the options name as inputs.
std::vector<std::string> getInputPaths(const Options &options);

} // namespace redcheck::cli

#endif
