#ifndef REDCHECK_TESTCASE_CONFIGOPTIONS_H
#define REDCHECK_TESTCASE_CONFIGOPTIONS_H

#include "testcase/TestConfig.h"

namespace redcheck {

/// Describes one field of `TestConfig` to the command line, the case header,
/// the shrinker and the reports.
struct ConfigOption {
  /// True if `config` has the default value of this option.
  bool isDefault(const TestConfig &config) const {
    return format(config) == format({});
  }
  bool isOnCommandLine() const { return !help.empty(); }
  bool isFlag() const { return valueName.empty(); }

  llvm::StringRef name;
  llvm::Error (*parse)(llvm::StringRef value, TestConfig &);
  /// Returns the values that `parse` must be called with, in order.
  std::vector<std::string> (*format)(const TestConfig &);
  void (*reset)(TestConfig &);

  /// The placeholder in the help text. Empty for a flag.
  llvm::StringRef valueName;
  /// Empty if the option has no command-line form.
  llvm::StringRef help;
  bool isRepeatable = false;
  /// Decides whether a case header lists the option.
  bool (*isInHeader)(const ConfigOption &, const TestConfig &) =
      [](const ConfigOption &option, const TestConfig &config) {
        return !option.isDefault(config);
      };
  /// The shrinker tries the default value.
  bool isShrinkable = false;
  /// The trait in the failure signature, and the sentence in the bug report, of
  /// a failure that needs a non-default value.
  llvm::StringRef trait;
  llvm::StringRef reportNote;
};

llvm::ArrayRef<ConfigOption> getConfigOptions();
/// Returns null if there is no option called `name`.
const ConfigOption *findConfigOption(llvm::StringRef name);

llvm::Error parseBoolean(llvm::StringRef text, bool &value);
/// Parses a comma-separated list of target names.
llvm::Expected<std::vector<Target>> parseTargets(llvm::StringRef list);
std::string formatTargets(llvm::ArrayRef<Target> targets);
/// Parses `NAME=PIPELINE` and adds it to `replacements`.
llvm::Error parseStageReplacement(llvm::StringRef text,
                                  StageReplacements &replacements);

} // namespace redcheck

#endif
