#include "campaign/CompilerComparison.h"
#include "core/Error.h"
#include "corpus/Corpus.h"
#include "harness/Preparation.h"
#include "reports/ProgressLine.h"
#include "reports/ReproducerStore.h"
#include "results/OutputDirectory.h"
#include "tools/redcheck/CampaignOptions.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/Interrupts.h"
#include "tools/redcheck/Output.h"
#include "tools/redcheck/RepeatCommand.h"

namespace redcheck::cli {

/// The first index of a corpus case. It exceeds every generated case index.
static constexpr uint64_t kFirstCorpusCaseIndex = 1'000'000'000'000;
/// The shrink budget with an external compiler, which is started once per
/// candidate.
static constexpr size_t kExternalShrinkBudget = 150;
static constexpr size_t kMaxComparisonBatchSize = 64;

namespace {

/// One side of the comparison, with the options that `fuzz` would need for it.
struct CompilerConfig {
  llvm::Error initialize(const Options &sharedOptions,
                         const SideOptions &side) {
    options = sharedOptions;
    if (!side.tool.empty())
      options.tool = side.tool;
    if (side.pipeline)
      options.pipeline = side.pipeline;
    llvm::append_range(options.plugins, side.plugins);
    harness::ToolchainOptions toolchainOptions = getToolchainOptions(options);
    toolchainOptions.deferPlugins = true;
    if (llvm::Error error =
            harness::Toolchain::create(toolchainOptions).moveInto(toolchain))
      return error;
    provenance = getProvenance(options, *toolchain);
    return makeCaseSource(options, "interp", *toolchain).moveInto(source);
  }

  std::string formatDescription() const {
    std::string text =
        (options.tool.empty() ? "the linked MLIR" : options.tool) + " " +
        provenance.compilerVersion;
    if (!options.plugins.empty())
      text += " with " + llvm::join(options.plugins, ", ");
    if (options.pipeline)
      text += ", " + source.config.pipeline.str();
    return text;
  }

  Options options;
  std::unique_ptr<harness::Toolchain> toolchain;
  reports::Provenance provenance;
  campaign::CaseSource source;
};

} // namespace

static bool haveDifferentPipelines(const CompilerConfig &base,
                                   const CompilerConfig &head) {
  return base.source.config.pipeline.str() != head.source.config.pipeline.str();
}

static bool haveCommonPass(TestConfig left, TestConfig right) {
  for (const lowering::Pipeline *pipeline :
       harness::getPipelinesUnderTest(left))
    for (const lowering::Pipeline::Pass &pass : pipeline->getPasses())
      for (const lowering::Pipeline *other :
           harness::getPipelinesUnderTest(right))
        if (other->contains(pass.name))
          return true;
  return false;
}

/// Returns the corpus cases to compare on. If the pipelines are equal, selects
/// the cases that use a pass under test, each with its stored pipeline.
/// Otherwise selects every unlowered case that has no `gpu.module`.
static std::vector<CheckRequest> selectCorpusCases(std::vector<CaseFile> files,
                                                   CompilerConfig &base,
                                                   CompilerConfig &head) {
  auto isAvailable = [&](Target target) {
    return !errorToBool(
        joinErrors(base.toolchain->getExecutor(target).takeError(),
                   head.toolchain->getExecutor(target).takeError()));
  };
  bool replacesConfig = haveDifferentPipelines(base, head);
  std::vector<CheckRequest> requests;
  for (auto &[testCase, expectation] : files) {
    bool isRelevant =
        replacesConfig
            ? !testCase.config.isLowered() &&
                  !llvm::StringRef(testCase.source).contains("gpu.module")
            : head.source.samplesPasses ||
                  haveCommonPass(testCase.config, head.source.config);
    if (replacesConfig)
      testCase.config = head.source.config;
    if (isRelevant && llvm::all_of(testCase.config.targets, isAvailable))
      requests.push_back({std::move(testCase), {.quarantineFrees = true}});
  }
  return requests;
}

/// Makes `campaign` run its shard of `corpusCases` before the generated cases.
static void prependCorpusCases(campaign::Campaign &campaign,
                               llvm::ArrayRef<CheckRequest> corpusCases,
                               const Options &options,
                               results::Summary &summary) {
  campaign.getNextCaseIndex = [&, corpusCases,
                               getGeneratedIndex = campaign.getNextCaseIndex,
                               index = options.shardIndex]() mutable {
    if (index >= corpusCases.size())
      return getGeneratedIndex();
    ++summary.comparison->corpusCaseCount;
    return std::optional(kFirstCorpusCaseIndex +
                         std::exchange(index, index + options.shardCount));
  };
  campaign.getCase = [corpusCases, getGeneratedCase = campaign.getCase](
                         uint64_t caseIndex, unsigned attempt) {
    return caseIndex >= kFirstCorpusCaseIndex
               ? corpusCases[caseIndex - kFirstCorpusCaseIndex]
               : getGeneratedCase(caseIndex, attempt);
  };
}

static llvm::Error runComparison(CompilerConfig &base, CompilerConfig &head,
                                 llvm::ArrayRef<CheckRequest> corpusCases,
                                 const std::string &directory,
                                 results::Checkpoint &checkpoint) {
  results::Summary &summary = checkpoint.summary;
  // Half of the time is reserved for shrinking.
  Options options = head.options;
  if (options.timeLimitSeconds)
    *options.timeLimitSeconds /= 2;
  campaign::CompilerComparison comparison{
      makeCampaign(options, head.source, checkpoint), *base.toolchain,
      *head.toolchain};
  if (haveDifferentPipelines(base, head))
    comparison.basePipeline = base.source.config.pipeline;
  campaign::Campaign &campaign = comparison.campaign;
  if (base.toolchain->hasExternalCompiler() ||
      head.toolchain->hasExternalCompiler())
    campaign.shrinkBudget = kExternalShrinkBudget;
  campaign.batchSize = std::min(campaign.batchSize, kMaxComparisonBatchSize);
  prependCorpusCases(campaign, corpusCases, options, summary);

  reports::ProgressLine progress(llvm::errs(), summary);
  bool hasRegression = false;
  campaign.onReport = [&](auto &&...) { hasRegression = true; };
  campaign.shouldContinue = [&, isWithinLimits = campaign.shouldContinue] {
    progress.update();
    return isWithinLimits() && !(options.failFast && hasRegression);
  };
  comparison.shouldKeepShrinking = [&, deadline =
                                           std::optional<double>()]() mutable {
    progress.update();
    if (!deadline)
      deadline = summary.seconds + options.timeLimitSeconds.value_or(INFINITY);
    return !isInterrupted() && summary.seconds < *deadline;
  };
  comparison.onFinding = [&](results::Finding &finding, const Failure &failure,
                             campaign::CompilerComparison::Side side) {
    CompilerConfig &failing =
        side == campaign::CompilerComparison::Side::Base ? base : head;
    failing.provenance.caseName =
        campaign.getCase(finding.firstCase, 0).testCase.name;
    // The same id may occur in several lists, so no file replaces another.
    return reports::ReproducerStore(directory).save(
        finding, failure, failing.provenance,
        std::bind_front(formatReproducerCommand, std::cref(failing.options)));
  };
  catchInterrupts();
  llvm::Error error = comparison.run(summary);
  progress.clear();
  if (error)
    return error;
  if (isInterrupted())
    summary.unfinishedShards = summary.shards;
  return saveCheckpoint(directory, checkpoint);
}

CommandResult runCompareCommand(const Options &options) {
  if (options.base == SideOptions() && options.head == SideOptions())
    return createError(
        "compare needs two sides: pass --base-opt, "
        "--base-pipeline or --base-plugin, or a --head-* equivalent");
  CompilerConfig base;
  CompilerConfig head;
  if (llvm::Error error = base.initialize(options, options.base))
    return llvm::createFileError("base", std::move(error));
  if (llvm::Error error = head.initialize(options, options.head))
    return llvm::createFileError("head", std::move(error));
  if (base.source.samplesPasses != head.source.samplesPasses)
    return createError("only one side has a pipeline; pass both "
                       "--base-pipeline and --head-pipeline, or --pipeline");
  auto corpusFiles = corpus::loadCorpus(getCorpusDirectories(options),
                                        head.toolchain->getContext());
  if (!corpusFiles)
    return corpusFiles.takeError();
  std::vector<CheckRequest> corpusCases =
      selectCorpusCases(std::move(*corpusFiles), base, head);
  if (llvm::Error error =
          runSelfChecks(options, head.source.config, *head.toolchain))
    return std::move(error);

  results::Checkpoint checkpoint{
      makeInitialSummary(head.options, head.source, *head.toolchain)};
  results::Summary &summary = checkpoint.summary;
  summary.options["base"] = base.formatDescription();
  summary.comparison = {base.formatDescription(), head.formatDescription()};
  // A comparison is short, so it restarts with the stored seed instead of
  // resuming.
  results::Checkpoint stored = checkpoint;
  results::OutputDirectory directory;
  if (llvm::Error error = directory.openForCampaign(
          options.outputPath, options.seed.has_value(), stored))
    return std::move(error);
  summary.seed = head.source.seed = stored.summary.seed.value_or(0);
  llvm::errs() << "seed " << summary.seed << "; results in "
               << directory.getPath() << "\n";
  if (llvm::Error error = runComparison(base, head, corpusCases,
                                        directory.getPath(), checkpoint))
    return std::move(error);
  return printSummary(summary, options);
}

} // namespace redcheck::cli
