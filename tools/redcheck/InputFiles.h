#ifndef REDCHECK_TOOLS_REDCHECK_INPUTFILES_H
#define REDCHECK_TOOLS_REDCHECK_INPUTFILES_H

#include "harness/Toolchain.h"
#include "testcase/Failure.h"
#include "tools/redcheck/Options.h"

/// Reads the user's programs.
namespace redcheck::cli {

/// Returns the programs of one file, with the options applied and prepared.
llvm::Expected<std::vector<TestCase>>
loadTestCases(const std::string &path, const Options &options,
              harness::Toolchain &toolchain);

/// Checks the programs of a file until there are `maxCount` failures. It is an
/// error if there is none.
llvm::Expected<std::vector<Failure>>
findFailures(const std::string &path, const Options &options,
             size_t shrinkBudget, size_t maxCount,
             harness::Toolchain &toolchain);

} // namespace redcheck::cli

#endif
