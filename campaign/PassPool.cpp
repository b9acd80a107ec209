#include "campaign/PassPool.h"

#include "harness/Preparation.h"

namespace redcheck::campaign {

using generator::Features;

static llvm::Error prepareVariant(TestConfig &variant, bool isUserEntry,
                                  harness::Toolchain &toolchain) {
  if (isUserEntry)
    if (llvm::Error error = harness::resolveAnchors(variant, toolchain))
      return error;
  // An external compiler of another version may not register every built-in
  // pool pass, and probing each pass is slow.
  lowering::Compiler &compiler = isUserEntry ? toolchain.getCompilerUnderTest()
                                             : toolchain.getInProcessCompiler();
  for (const lowering::Pipeline *pipeline :
       harness::getPipelinesUnderTest(variant))
    for (const lowering::Pipeline::Pass &pass : pipeline->getPasses())
      if (llvm::Error error = compiler.prepare(lowering::Pipeline(pass)))
        return error;
  return llvm::Error::success();
}

llvm::Error PassPool::prepare(llvm::StringRef shippedPath,
                              harness::Toolchain &toolchain) {
  for (PassPoolEntry &entry : entries) {
    bool isUserEntry = entry.path != shippedPath;
    if (isUserEntry && toolchain.hasPendingPlugins())
      continue;
    for (TestConfig &variant : entry.variants)
      if (llvm::Error error = prepareVariant(variant, isUserEntry, toolchain))
        return llvm::createFileError(entry.path, std::move(error));
  }
  return llvm::Error::success();
}

/// Returns the targets of `config` that `entry` supports.
static std::vector<Target> filterTargets(const PassPoolEntry &entry,
                                         const TestConfig &config) {
  std::vector<Target> targets = config.targets;
  std::erase_if(targets, [&](Target target) {
    return !entry.targets.empty() && !llvm::is_contained(entry.targets, target);
  });
  return targets;
}

static void applyFeatureBias(const PassPoolEntry &entry, SplitMix &random,
                             generator::FeatureOverrides &features) {
  features.never |= entry.excludedFeatures;
  const Features &preferred = entry.preferredFeatures;
  for (size_t index = 0; preferred.any() && index < preferred.size(); ++index)
    if (preferred[index] && (preferred.count() == 1 || !random.nextChance(4)))
      features.always.set(index);
}

/// One step of weighted reservoir sampling. Adds `weight` to `totalWeight`, and
/// returns whether the new item replaces the selected one.
static bool sampleReservoir(uint64_t weight, uint64_t &totalWeight,
                            SplitMix &random) {
  totalWeight += weight;
  return random.nextBelow(totalWeight) < weight;
}

static Features sampleOneFeature(const Features &features, SplitMix &random) {
  Features selected;
  uint64_t totalWeight = 0;
  for (size_t index = 0; index < features.size(); ++index)
    if (features[index] && sampleReservoir(generator::kFeatures[index].percent,
                                           totalWeight, random))
      selected = Features().set(index);
  return selected;
}

void PassPool::samplePipeline(SplitMix &random, TestConfig &config,
                              generator::FeatureOverrides &features) const {
  std::vector<lowering::Pipeline::Pass> passes;
  // The loop form of the source program, and the forms after `passes`. Neither
  // is chosen until a pass needs one.
  Features sourceForm;
  std::optional<Features> currentForms;
  auto isApplicable = [&](const PassPoolEntry &entry) {
    return entry.weight &&
           (entry.targets.empty() || !filterTargets(entry, config).empty()) &&
           (entry.inputForms.none() ||
            (entry.inputForms & currentForms.value_or(~features.never))
                .any()) &&
           (entry.excludedFeatures & sourceForm).none() &&
           (passes.empty() || !entry.variants.front().hasNamedStage());
  };
  for (int count = random.nextElement(std::array{1, 1, 1, 2, 2, 3, 4});
       count > 0; --count) {
    const PassPoolEntry *selected = nullptr;
    uint64_t totalWeight = 0;
    for (const PassPoolEntry &entry : entries)
      if (isApplicable(entry) &&
          sampleReservoir(entry.weight, totalWeight, random))
        selected = &entry;
    if (!selected)
      break;
    if (!currentForms && selected->inputForms.any())
      currentForms = sourceForm =
          sampleOneFeature(selected->inputForms & ~features.never, random);
    if (currentForms)
      currentForms =
          (*currentForms & ~selected->removedForms) | selected->addedForms;
    applyFeatureBias(*selected, random, features);
    const TestConfig &variant =
        selected->variants[random.nextBelow(selected->variants.size())];
    llvm::append_range(passes, variant.pipeline.getPasses());
    config.afterStage = variant.afterStage;
    config.stageReplacements.insert(variant.stageReplacements.begin(),
                                    variant.stageReplacements.end());
    config.targets = filterTargets(*selected, config);
    if (selected->isLast)
      break;
  }
  features.always |= sourceForm;
  config.pipeline = lowering::Pipeline(passes);
}

void PassPool::biasFeaturesForPipeline(
    SplitMix &random, const TestConfig &config,
    generator::FeatureOverrides &features) const {
  for (auto [index, pass] : llvm::enumerate(config.pipeline.getPasses())) {
    auto entry = llvm::find_if(entries, [&](const PassPoolEntry &candidate) {
      const TestConfig &variant = candidate.variants.front();
      return !variant.afterStage && !variant.pipeline.empty() &&
             variant.pipeline.getPasses().back().name == pass.name;
    });
    if (entry == entries.end())
      continue;
    // An unknown pass may change the loop forms, so only the first pass selects
    // the form of the source program.
    if (index == 0 && !config.afterStage && !random.nextChance(4))
      features.always |= sampleOneFeature(entry->inputForms, random);
    applyFeatureBias(*entry, random, features);
  }
}

} // namespace redcheck::campaign
