#ifndef REDCHECK_TOOLS_REDCHECK_REPEATCOMMAND_H
#define REDCHECK_TOOLS_REDCHECK_REPEATCOMMAND_H

#include "tools/redcheck/Options.h"

/// Builds `redcheck check` commands that repeat a failure.
namespace redcheck::cli {

/// Returns the program name, "check", and the options that select the compiler
/// and the devices. A case file never stores those, since opening a file from
/// someone else must not run a program or load a library.
std::vector<std::string> getCheckArguments(const Options &options);

/// Returns the shell command for a saved reproducer, whose header has the rest
/// of the configuration.
std::string formatReproducerCommand(const Options &options,
                                    const std::string &path);

/// Returns the shell command for a user's file, with all options.
std::string formatUserFileCommand(const Options &options,
                                  const std::string &path);

} // namespace redcheck::cli

#endif
