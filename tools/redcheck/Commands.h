#ifndef REDCHECK_TOOLS_REDCHECK_COMMANDS_H
#define REDCHECK_TOOLS_REDCHECK_COMMANDS_H

#include "core/ExitStatus.h"
#include "tools/redcheck/Options.h"

#include "llvm/Support/Error.h"

namespace redcheck::harness {
class Toolchain;
} // namespace redcheck::harness

namespace redcheck::cli {

/// An error means exit status 2.
using CommandResult = llvm::Expected<ExitStatus>;

/// A command that takes the toolchain created from its options.
using ToolchainCommand = CommandResult(const Options &, harness::Toolchain &);
/// A command that needs no toolchain, or creates its own.
using StandaloneCommand = CommandResult(const Options &);

ToolchainCommand runFuzzCommand;
ToolchainCommand runCheckCommand;
ToolchainCommand runRunCommand;
ToolchainCommand runGenCommand;
ToolchainCommand runShrinkCommand;
ToolchainCommand runReplayCommand;
ToolchainCommand runCorpusAddCommand;
ToolchainCommand runDoctorCommand;
StandaloneCommand runCompareCommand;
StandaloneCommand runReportCommand;
StandaloneCommand runMergeCommand;
StandaloneCommand runBundleCommand;

} // namespace redcheck::cli

#endif
