#ifndef REDCHECK_TOOLS_REDCHECK_COMMANDLINE_H
#define REDCHECK_TOOLS_REDCHECK_COMMANDLINE_H

#include "tools/redcheck/Commands.h"

#include <variant>

namespace redcheck::cli {

using CommandFunction = std::variant<ToolchainCommand *, StandaloneCommand *>;

struct Invocation {
  CommandFunction command;
  Options options;
};

/// Returns an exit status if it has printed the help or a usage error.
std::variant<Invocation, ExitStatus>
parseCommandLine(int argc, char **argv, const std::string &version);

} // namespace redcheck::cli

#endif
