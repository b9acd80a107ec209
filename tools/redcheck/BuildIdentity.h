#ifndef REDCHECK_TOOLS_REDCHECK_BUILDIDENTITY_H
#define REDCHECK_TOOLS_REDCHECK_BUILDIDENTITY_H

#include "tools/redcheck/Options.h"

namespace redcheck::cli {

/// Hashes the contents of the tool and the plugins under test, so the hash is
/// the same on every machine with that build. Returns an empty string if only
/// the linked MLIR is under test.
std::string hashCompilerContents(const Options &options);

/// Hashes the size and the modification time of every program, library and data
/// file that affects the results of a campaign.
std::string hashBuildTimestamps(const Options &options);

} // namespace redcheck::cli

#endif
