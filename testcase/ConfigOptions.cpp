#include "testcase/ConfigOptions.h"

#include "core/Error.h"
#include "machine/Execution.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace redcheck {

llvm::Expected<std::vector<Target>> parseTargets(StringRef list) {
  std::vector<Target> targets;
  for (StringRef name : llvm::split(list, ',')) {
    std::optional<Target> target = findTarget(name.trim().lower());
    if (!target)
      return createError(
          "there is no target '{0}'; the targets are {1}", name,
          llvm::join(llvm::map_range(kTargets, std::mem_fn(&TargetInfo::name)),
                     ", "));
    if (!llvm::is_contained(targets, *target))
      targets.push_back(*target);
  }
  return targets;
}

std::string formatTargets(llvm::ArrayRef<Target> targets) {
  return llvm::join(llvm::map_to_vector(targets, stringifyTarget), ",");
}

llvm::Error parseStageReplacement(StringRef text,
                                  StageReplacements &replacements) {
  if (!text.contains('='))
    return createError("expected NAME=PIPELINE for a stage, not '{0}'", text);
  auto [name, passes] = text.split('=');
  llvm::Expected<lowering::Stage> stage = lowering::parseStage(name.trim());
  if (!stage)
    return stage.takeError();
  return lowering::Pipeline::parse(passes).moveInto(replacements[*stage]);
}

llvm::Error parseBoolean(StringRef text, bool &value) {
  if (text != "true" && text != "false")
    return createError("expected true or false, not '{0}'", text);
  value = text == "true";
  return llvm::Error::success();
}

// Each type in ConfigOptions.def has a `parseValue` and a `formatValue`.

using OptionValues = std::vector<std::string>;

static llvm::Error parseValue(StringRef text, bool &value) {
  return parseBoolean(text, value);
}
static OptionValues formatValue(bool value) {
  return {value ? "true" : "false"};
}

static llvm::Error parseValue(StringRef text, std::vector<Target> &targets) {
  return parseTargets(text).moveInto(targets);
}
static OptionValues formatValue(const std::vector<Target> &targets) {
  return {formatTargets(targets)};
}

static llvm::Error parseValue(StringRef text, lowering::Pipeline &pipeline) {
  return lowering::Pipeline::parse(text).moveInto(pipeline);
}
static OptionValues formatValue(const lowering::Pipeline &pipeline) {
  return {pipeline.str()};
}

static llvm::Error parseValue(StringRef text,
                              std::optional<lowering::Stage> &stage) {
  return lowering::parseStage(text).moveInto(stage);
}
static OptionValues formatValue(std::optional<lowering::Stage> stage) {
  return stage ? OptionValues{std::string(stringifyStage(*stage))}
               : OptionValues();
}

static llvm::Error parseValue(StringRef text, StageReplacements &replacements) {
  return parseStageReplacement(text, replacements);
}
static OptionValues formatValue(const StageReplacements &replacements) {
  OptionValues values;
  for (const auto &[stage, pipeline] : replacements)
    values.push_back(
        llvm::formatv("{0}={1}", stringifyStage(stage), pipeline.str()));
  return values;
}

static llvm::Error parseValue(StringRef text, HostMode &mode) {
  if (text != "interp" && text != "jit")
    return createError("expected interp or jit, not '{0}'", text);
  mode = text == "jit" ? HostMode::Jit : HostMode::Interp;
  return llvm::Error::success();
}
static OptionValues formatValue(HostMode mode) {
  return {mode == HostMode::Jit ? "jit" : "interp"};
}

static llvm::Error parseValue(StringRef text, SubgroupSize &size) {
  if (text.getAsInteger(10, size.laneCount) ||
      !std::has_single_bit(size.laneCount) ||
      size.laneCount > machine::kMaxSubgroupSize)
    return createError("expected a power of two up to {0}, not '{1}'",
                       machine::kMaxSubgroupSize, text);
  return llvm::Error::success();
}
static OptionValues formatValue(SubgroupSize size) {
  return {std::to_string(size.laneCount)};
}

static llvm::Error parseValue(StringRef text, PassOptions &options) {
  if (text.find_first_of("{}") != StringRef::npos)
    return createError("expected options without braces, not '{0}'", text);
  options.text = text;
  return llvm::Error::success();
}
static OptionValues formatValue(const PassOptions &options) {
  return {options.text};
}

static bool isAlwaysInHeader(const ConfigOption &, const TestConfig &) {
  return true;
}

static bool isNeverInHeader(const ConfigOption &, const TestConfig &) {
  return false;
}

static bool isInHeaderIfLowered(const ConfigOption &option,
                                const TestConfig &config) {
  return config.isLowered() && !option.isDefault(config);
}

static bool isInHeaderIfOptimizable(const ConfigOption &option,
                                    const TestConfig &config) {
  return !option.isDefault(config) &&
         llvm::any_of(config.targets, [](Target target) {
           return getTargetInfo(target).hasOptimizationLevels;
         });
}

llvm::ArrayRef<ConfigOption> getConfigOptions() {
  static const std::vector<ConfigOption> options = {
#define CONFIG_OPTION(Type, field, defaultValue, spelling, ...)                \
  {.name = (spelling),                                                         \
   .parse = [](StringRef text,                                                 \
               TestConfig &config) { return parseValue(text, config.field); }, \
   .format =                                                                   \
       [](const TestConfig &config) { return formatValue(config.field); },     \
   .reset = [](TestConfig &config) { config.field = TestConfig().field; },     \
   __VA_ARGS__},
#include "testcase/ConfigOptions.def"
  };
  return options;
}

const ConfigOption *findConfigOption(StringRef name) {
  llvm::ArrayRef<ConfigOption> options = getConfigOptions();
  const auto *option = std::ranges::find(options, name, &ConfigOption::name);
  return option == options.end() ? nullptr : option;
}

} // namespace redcheck
