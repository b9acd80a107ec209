#include "tools/redcheck/CampaignOptions.h"

#include "core/Error.h"
#include "harness/SelfCheck.h"
#include "lowering/Folding.h"
#include "testcase/ConfigOptions.h"
#include "tools/redcheck/BuildIdentity.h"
#include "tools/redcheck/Interrupts.h"
#include "triage/FailureMinimizer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

#include <random>

namespace redcheck::cli {

static constexpr uint64_t kDefaultCaseCount = 1000;
/// A process of an external compiler runs only one pipeline.
static constexpr uint64_t kCasesPerExternalPipeline = 64;

static bool usesExternalCompiler(const Options &options) {
  return !options.tool.empty() || !options.base.tool.empty();
}

static llvm::Error loadPassPool(const Options &options,
                                campaign::PassPool &pool) {
  std::vector<std::string> paths = options.passFiles;
  if (!options.noStockPasses)
    paths.push_back(options.getShippedPassPool());
  for (const std::string &path : paths)
    if (llvm::Error error = pool.readFile(path))
      return error;
  return llvm::Error::success();
}

static llvm::Error applyFeatureOptions(const Options &options,
                                       const TestConfig &config,
                                       generator::FeatureOverrides &features) {
  using enum generator::Feature;
  if (llvm::Error error =
          joinErrors(campaign::parseFeatures(options.enabledFeatures)
                         .moveInto(features.always),
                     campaign::parseFeatures(options.disabledFeatures)
                         .moveInto(features.never)))
    return error;
  // The JIT targets cannot run a kernel.
  if (llvm::any_of(config.targets, isJit) && !features.always[size_t(Kernels)])
    features.never.set(size_t(Kernels));
  if (features.never[size_t(AffineFor)] && features.never[size_t(ScfFor)])
    return createError("--disable must leave affine-for or scf-for");
  return llvm::Error::success();
}

llvm::Expected<campaign::CaseSource>
makeCaseSource(const Options &options, llvm::StringRef defaultTargets,
               harness::Toolchain &toolchain) {
  campaign::CaseSource source{
      .seed = options.seed ? *options.seed : std::random_device()(),
      .samplesPasses = !options.pipeline,
      .casesPerPipeline =
          usesExternalCompiler(options) ? kCasesPerExternalPipeline : 1};
  if (llvm::Error error =
          applyConfigOptions(options, defaultTargets, source.config))
    return std::move(error);
  if (source.config.afterStage && !options.pipeline)
    return createError(
        "--after needs --pipeline: the pool's passes work on loops");
  if (options.pipeline ? options.noStockPasses || !options.passFiles.empty()
                       : options.noStockPasses && options.passFiles.empty())
    return createError(
        "the passes come from --pipeline, or from the pool and --passes");
  if (llvm::Error error =
          applyFeatureOptions(options, source.config, source.features))
    return std::move(error);
  if (llvm::Error error = loadPassPool(options, source.pool))
    return std::move(error);
  if (llvm::Error error = harness::Sandbox(toolchain, getTimeout(options))
                              .prepare(source.config))
    return std::move(error);
  if (source.samplesPasses)
    if (llvm::Error error =
            source.pool.prepare(options.getShippedPassPool(), toolchain))
      return std::move(error);
  return source;
}

/// A batch is about 0.1 s of work, or enough to amortize starting a tool.
static size_t getMaxBatchSize(const Options &options,
                              const TestConfig &config) {
  if (config.isLowered())
    return usesExternalCompiler(options) ? 16 : 1;
  return usesExternalCompiler(options) ? 256 : 16;
}

campaign::Campaign makeCampaign(const Options &options,
                                const campaign::CaseSource &source,
                                const results::Checkpoint &checkpoint) {
  constexpr double kBatchGraceSeconds = 1;
  constexpr double kTimeoutsPerCase = 4;
  const results::Summary &summary = checkpoint.summary;
  uint64_t caseCount = options.caseCount.value_or(
      options.timeLimitSeconds ? UINT64_MAX : kDefaultCaseCount);
  double timeLimit = options.timeLimitSeconds.value_or(INFINITY);

  campaign::Campaign campaign = makeBaseCampaign(options);
  campaign.batchSize = std::clamp<uint64_t>(
      caseCount / options.shardCount / campaign.workerCount / 2, 1,
      getMaxBatchSize(options, source.config));
  campaign.shrinkBudget = triage::kCampaignShrinkBudget;
  campaign.getCase =
      std::bind_front(&campaign::CaseSource::generateCase, &source);
  campaign.getNextCaseIndex = [&, caseCount, timeLimit,
                               position =
                                   checkpoint.progress.prefixLength]() mutable
      -> std::optional<uint64_t> {
    while (checkpoint.progress.isFinished(position))
      ++position;
    uint64_t caseIndex = (position * options.shardCount) + options.shardIndex;
    if (caseIndex >= caseCount || summary.seconds >= timeLimit)
      return std::nullopt;
    ++position;
    return caseIndex;
  };
  // After the time limit, a batch may continue briefly, and a running case for
  // a few timeouts.
  campaign.isStopping = [&, timeLimit] {
    return summary.seconds >= timeLimit + kBatchGraceSeconds;
  };
  double deadline = timeLimit + (kTimeoutsPerCase * campaign.timeout.count());
  campaign.shouldContinue = [&, deadline] {
    // An unshrunk failure may still turn out to be a known one.
    auto isNew = [](const auto &entry) {
      return entry.second.isShrunk && !entry.second.isKnown;
    };
    return !isInterrupted() && summary.seconds < deadline &&
           !(options.failFast && llvm::any_of(summary.findings, isNew));
  };
  return campaign;
}

/// Each pass that the user named must change a program, unless it only cleans
/// up after others.
static std::set<std::string>
getPassesToChange(const Options &options, const campaign::CaseSource &source) {
  std::vector<lowering::Pipeline::Pass> passes =
      source.config.pipeline.getPasses();
  for (const campaign::PassPoolEntry &entry : source.pool.entries)
    if (llvm::is_contained(options.passFiles, entry.path) && entry.weight)
      llvm::append_range(passes, entry.variants.front().pipeline.getPasses());
  std::set<std::string> names;
  for (const lowering::Pipeline::Pass &pass : passes)
    if (!isCleanupPass(pass))
      names.insert(pass.name);
  return names;
}

static std::string formatPathWithHash(const std::string &path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  return llvm::formatv("{0} ({1:X-})", path,
                       file ? uint32_t(llvm::xxh3_64bits((*file)->getBuffer()))
                            : 0);
}

/// Returns the value of `Summary::options`.
static std::map<std::string, std::string>
describeOptions(const Options &options, const TestConfig &config) {
  auto formatFlag = [](bool isSet) { return isSet ? "true" : ""; };
  std::map<std::string, std::string> values = {
      {"pipeline", options.pipeline ? config.pipeline.str() : ""},
      {"target", formatTargets(config.targets)},
      {"opt", options.tool},
      {"load-pass-plugin", llvm::join(options.plugins, ", ")},
      {"load-dialect-plugin", llvm::join(options.dialectPlugins, ", ")},
      {"passes",
       llvm::join(llvm::map_to_vector(options.passFiles, formatPathWithHash),
                  ", ")},
      {"no-stock-passes", formatFlag(options.noStockPasses)},
      {"enable", llvm::join(options.enabledFeatures, ",")},
      {"disable", llvm::join(options.disabledFeatures, ",")},
      {"corpus", llvm::join(options.corpora, ", ")},
      {"no-shipped-corpus", formatFlag(options.noShippedCorpus)},
      {"emulate", formatFlag(options.emulate)},
      {"vulkan-device", options.vulkanDevice}};
  if (options.timeoutSeconds)
    values["timeout"] = llvm::formatv("{0:f3}s", *options.timeoutSeconds);
  for (const auto &[name, configValues] : options.configValues)
    values.try_emplace(name, llvm::join(configValues, "; "));
  std::erase_if(values, [](const auto &entry) { return entry.second.empty(); });
  return values;
}

results::Summary makeInitialSummary(const Options &options,
                                    const campaign::CaseSource &source,
                                    harness::Toolchain &toolchain) {
  results::Summary summary{
      .seed = source.seed,
      .versions = {{"redcheck", REDCHECK_VERSION},
                   {"linked MLIR", LLVM_VERSION_STRING},
                   {results::kBuildHashKey, hashBuildTimestamps(options)}},
      .options = describeOptions(options, source.config),
      .requirements = {.minJudged = options.minJudged,
                       .minChanged = options.minChanged,
                       .passesToRun = getPassesToRun(source.config, toolchain)},
      .shardCount = options.shardCount,
      .shards = {options.shardIndex}};
  if (!options.timeLimitSeconds)
    summary.requirements.caseCount =
        options.caseCount.value_or(kDefaultCaseCount);
  if (toolchain.hasExternalCompiler())
    summary.versions["tool"] = toolchain.getCompilerUnderTest().getVersion();
  else
    summary.requirements.passesToChange = getPassesToChange(options, source);
  if (std::string hash = hashCompilerContents(options); !hash.empty())
    summary.versions[results::kCompilerHashKey] = hash;
  addTargets(source.config, toolchain, summary);
  return summary;
}

llvm::Error runSelfChecks(const Options &options, const TestConfig &config,
                          harness::Toolchain &toolchain) {
  // A short --timeout is meant only for the passes under test.
  harness::Sandbox sandbox(toolchain,
                           std::max(getTimeout(options), Seconds(60)));
  for (Target target : config.targets)
    if (llvm::Error error = runSelfCheck(target, sandbox))
      return error;
  return llvm::Error::success();
}

} // namespace redcheck::cli
