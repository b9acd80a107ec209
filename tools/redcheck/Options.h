#ifndef REDCHECK_TOOLS_REDCHECK_OPTIONS_H
#define REDCHECK_TOOLS_REDCHECK_OPTIONS_H

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace redcheck::cli {

/// The options that apply to only one side of `redcheck compare`.
struct SideOptions {
  std::string tool;
  std::optional<std::string> pipeline;
  std::vector<std::string> plugins;

  bool operator==(const SideOptions &) const = default;
};

/// The values on the command line, before they are interpreted.
struct Options {
  std::string getDataDirectory() const { return prefix + "/share/redcheck"; }
  std::string getShippedPassPool() const {
    return getDataDirectory() + "/passes.yaml";
  }
  std::string getRunnerPath() const { return prefix + "/bin/redcheck-runner"; }

  /// `argv[0]`, for the commands that redcheck prints.
  std::string programName;
  /// The installation directory, which contains bin/ and share/.
  std::string prefix;
  /// The dialects of a program that embeds redcheck.
  const mlir::DialectRegistry *dialects = nullptr;

  std::vector<std::string> files;
  std::string entry;
  std::string reference;
  std::optional<uint64_t> inputSetCount;

  std::optional<std::string> pipeline;
  /// Maps the name of each given `ConfigOption` to its values.
  std::map<std::string, std::vector<std::string>, std::less<>> configValues;

  std::string tool;
  std::vector<std::string> plugins;
  std::vector<std::string> dialectPlugins;
  SideOptions base;
  SideOptions head;
  std::string profilePath;
  std::string vulkanDevice;
  bool emulate = false;
  bool requireGpu = false;

  std::optional<uint64_t> seed;
  std::optional<uint64_t> caseCount;
  std::optional<double> timeLimitSeconds;
  bool failFast = false;
  uint64_t shardIndex = 0;
  uint64_t shardCount = 1;
  uint64_t caseIndex = 0;
  std::optional<size_t> inputSetIndex;

  std::vector<std::string> passFiles;
  bool noStockPasses = false;
  std::vector<std::string> enabledFeatures;
  std::vector<std::string> disabledFeatures;

  std::vector<std::string> corpora;
  bool noShippedCorpus = false;

  std::optional<unsigned> jobCount;
  std::optional<double> timeoutSeconds;
  double minJudged = 0.5;
  uint64_t minChanged = 1;

  std::optional<std::string> outputPath;
  std::string junitPath;
  /// An index into `reports::kReportFormats`.
  size_t reportFormatIndex = 0;
  bool json = false;
};

} // namespace redcheck::cli

#endif
