#include "campaign/PassPool.h"
#include "core/Error.h"
#include "core/ReadFile.h"
#include "testcase/ConfigOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/YAMLTraits.h"

namespace {

/// A `PassPoolEntry` as the file spells it.
struct YamlEntry {
  std::string pipeline;
  std::string after;
  std::vector<std::string> stages, on, gives, removes, likes, bars, targets;
  unsigned weight = redcheck::campaign::PassPoolEntry().weight;
  bool last = false;
};

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(YamlEntry)

template <>
struct llvm::yaml::MappingTraits<YamlEntry> {
  static void mapping(IO &io, YamlEntry &entry) {
    io.mapOptional("pipeline", entry.pipeline);
    io.mapOptional("after", entry.after);
    io.mapOptional("stages", entry.stages);
    io.mapOptional("on", entry.on);
    io.mapOptional("gives", entry.gives);
    io.mapOptional("removes", entry.removes);
    io.mapOptional("likes", entry.likes);
    io.mapOptional("bars", entry.bars);
    io.mapOptional("targets", entry.targets);
    io.mapOptional("weight", entry.weight);
    io.mapOptional("last", entry.last);
  }
};

namespace redcheck::campaign {

static constexpr size_t kMaxVariants = 1000;
/// Joins the pipeline and the stages of an entry while choices are expanded.
static constexpr char kPartSeparator = '\0';

llvm::Expected<generator::Features>
parseFeatures(llvm::ArrayRef<std::string> names) {
  generator::Features features;
  for (const std::string &name : names) {
    std::optional<generator::Feature> feature = generator::findFeature(name);
    if (!feature)
      return createError(
          "there is no feature '{0}'; the features are {1}", name,
          llvm::join(
              llvm::map_range(generator::kFeatures,
                              std::mem_fn(&generator::FeatureInfo::name)),
              ", "));
    features.set(size_t(*feature));
  }
  return features;
}

/// Appends `text` once for each combination of its `[a|b]` choices. Stops once
/// the variant count exceeds `kMaxVariants`.
static void expandChoices(llvm::StringRef text,
                          std::vector<std::string> &variants) {
  size_t bar = text.find('|');
  size_t open = text.rfind('[', bar);
  size_t close = text.find(']', bar);
  if (open == llvm::StringRef::npos || close == llvm::StringRef::npos)
    variants.emplace_back(text);
  else if (variants.size() <= kMaxVariants)
    for (llvm::StringRef choice : llvm::split(text.slice(open + 1, close), '|'))
      expandChoices(
          (text.take_front(open) + choice + text.drop_front(close + 1)).str(),
          variants);
}

static llvm::Error parseVariant(llvm::StringRef text,
                                llvm::StringRef afterStage,
                                TestConfig &config) {
  auto parts = llvm::to_vector(llvm::split(text, kPartSeparator));
  if (llvm::Error error =
          lowering::Pipeline::parse(parts.front()).moveInto(config.pipeline))
    return error;
  for (llvm::StringRef stage : llvm::drop_begin(parts))
    if (llvm::Error error =
            parseStageReplacement(stage, config.stageReplacements))
      return error;
  if (!afterStage.empty())
    if (llvm::Error error =
            lowering::parseStage(afterStage).moveInto(config.afterStage))
      return error;
  if (config.pipeline.empty() && config.stageReplacements.empty())
    return createError("it needs a pipeline or stages");
  return llvm::Error::success();
}

static llvm::Error convertEntry(const YamlEntry &yaml, PassPoolEntry &entry) {
  entry.weight = yaml.weight;
  entry.isLast = yaml.last || !yaml.after.empty() || !yaml.stages.empty();
  std::string text = yaml.pipeline;
  for (const std::string &stage : yaml.stages)
    text += kPartSeparator + stage;
  std::vector<std::string> variants;
  expandChoices(text, variants);
  if (variants.size() > kMaxVariants)
    return createError("its choices exceed the limit of {0} variants",
                       kMaxVariants);
  for (const std::string &variant : variants)
    if (llvm::Error error =
            parseVariant(variant, yaml.after, entry.variants.emplace_back()))
      return error;
  for (auto [names, features] : {std::pair(&yaml.on, &entry.inputForms),
                                 {&yaml.gives, &entry.addedForms},
                                 {&yaml.removes, &entry.removedForms},
                                 {&yaml.likes, &entry.preferredFeatures},
                                 {&yaml.bars, &entry.excludedFeatures}})
    if (llvm::Error error = parseFeatures(*names).moveInto(*features))
      return error;
  if (yaml.targets.empty())
    return llvm::Error::success();
  return parseTargets(llvm::join(yaml.targets, ",")).moveInto(entry.targets);
}

llvm::Error PassPool::readFile(const std::string &path) {
  FileContents file = redcheck::readFile(path);
  if (!file.errorMessage.empty())
    return createError("'{0}': {1}", path, file.errorMessage);
  std::string errorSuffix = ": expected a list of passes";
  llvm::yaml::Input input(
      llvm::MemoryBufferRef(file.bytes, path), nullptr,
      [](const llvm::SMDiagnostic &diagnostic, void *suffix) {
        *static_cast<std::string *>(suffix) = llvm::formatv(
            ":{0}: {1}", diagnostic.getLineNo(), diagnostic.getMessage());
      },
      &errorSuffix);
  std::vector<YamlEntry> yamlEntries;
  input >> yamlEntries;
  if (input.error() || yamlEntries.empty())
    return llvm::createStringError(path + errorSuffix);
  for (auto [index, yaml] : llvm::enumerate(yamlEntries))
    if (llvm::Error error = convertEntry(
            yaml, entries.emplace_back(PassPoolEntry{.path = path})))
      return createError("{0}: entry {1}: {2}", path, index + 1,
                         toString(std::move(error)));
  return llvm::Error::success();
}

} // namespace redcheck::campaign
