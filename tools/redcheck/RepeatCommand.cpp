#include "tools/redcheck/RepeatCommand.h"

#include "core/Shell.h"
#include "testcase/ConfigOptions.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::cli {

static void appendIfSet(std::vector<std::string> &arguments, const char *name,
                        const std::string &value) {
  if (!value.empty())
    llvm::append_values(arguments, name, value);
}

std::vector<std::string> getCheckArguments(const Options &options) {
  std::vector<std::string> arguments = {options.programName, "check"};
  appendIfSet(arguments, "--opt", options.tool);
  for (const std::string &plugin : options.plugins)
    appendIfSet(arguments, "--load-pass-plugin", plugin);
  for (const std::string &plugin : options.dialectPlugins)
    appendIfSet(arguments, "--load-dialect-plugin", plugin);
  appendIfSet(arguments, "--vulkan-device", options.vulkanDevice);
  if (options.timeoutSeconds)
    appendIfSet(arguments, "--timeout",
                llvm::formatv("{0:f0}ms", *options.timeoutSeconds * 1000));
  if (options.emulate)
    arguments.emplace_back("--emulate");
  if (options.requireGpu)
    arguments.emplace_back("--require-gpu");
  return arguments;
}

/// Inserts `path` after "check".
static std::string formatShellCommand(const std::vector<std::string> &arguments,
                                      const std::string &path) {
  auto quoted = llvm::map_to_vector(arguments, quoteForShell);
  quoted.insert(quoted.begin() + 2,
                path == "<stdin>" ? "-" : quotePathForShell(path));
  return llvm::join(quoted, " ");
}

std::string formatReproducerCommand(const Options &options,
                                    const std::string &path) {
  return formatShellCommand(getCheckArguments(options), path);
}

std::string formatUserFileCommand(const Options &options,
                                  const std::string &path) {
  std::vector<std::string> arguments = getCheckArguments(options);
  // Even an empty pipeline overrides that of the file's header.
  if (options.pipeline)
    llvm::append_values(arguments, "--pipeline", *options.pipeline);
  appendIfSet(arguments, "--reference", options.reference);
  appendIfSet(arguments, "--entry", options.entry);
  if (options.seed)
    appendIfSet(arguments, "--seed", std::to_string(*options.seed));
  if (options.inputSetCount)
    appendIfSet(arguments, "--input-sets",
                std::to_string(*options.inputSetCount));
  for (const auto &[name, values] : options.configValues)
    for (const std::string &value : values) {
      arguments.push_back("--" + name);
      if (!findConfigOption(name)->isFlag())
        arguments.push_back(value);
    }
  return formatShellCommand(arguments, path);
}

} // namespace redcheck::cli
