#include "core/Error.h"
#include "corpus/Corpus.h"
#include "corpus/KnownBugs.h"
#include "reports/Phrases.h"
#include "reports/ProgressLine.h"
#include "reports/ReproducerStore.h"
#include "results/OutputDirectory.h"
#include "tools/redcheck/CampaignOptions.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/Interrupts.h"
#include "tools/redcheck/Output.h"
#include "tools/redcheck/RepeatCommand.h"

namespace redcheck::cli {

static void printCampaignStart(const results::Summary &summary,
                               const std::string &directory) {
  llvm::errs() << "seed " << summary.seed;
  for (const auto &[target, total] : summary.targets)
    llvm::errs() << "; " << stringifyTarget(target) << " on " << total.executor;
  llvm::errs() << "; results in " << directory << "\n";
  if (summary.programCount)
    llvm::errs() << "resuming after "
                 << reports::formatCount(summary.programCount, "program")
                 << "\n";
}

namespace {

/// Saves the checkpoint of a running campaign periodically.
class CheckpointWriter {
public:
  CheckpointWriter(const std::string &directory,
                   const results::Checkpoint &checkpoint,
                   reports::ReproducerStore &reproducers)
      : directory(directory), checkpoint(checkpoint), reproducers(reproducers) {
  }

  void saveIfDue() {
    if (checkpoint.summary.seconds >= nextSaveSeconds)
      save();
  }

  void save() {
    constexpr double kMinIntervalSeconds = 0.5;
    // On a slow disk, saving takes at most 1% of the time.
    constexpr double kIntervalsPerSaveTime = 100;
    Clock::time_point start = Clock::now();
    errorMessage = toString(saveCheckpoint(directory, checkpoint));
    if (errorMessage.empty())
      reproducers.removeObsoleteFiles();
    nextSaveSeconds =
        checkpoint.summary.seconds +
        std::max(kMinIntervalSeconds,
                 kIntervalsPerSaveTime * Seconds(Clock::now() - start).count());
  }

  /// The error of the last save. Empty if it succeeded.
  std::string errorMessage;

private:
  const std::string &directory;
  const results::Checkpoint &checkpoint;
  reports::ReproducerStore &reproducers;
  double nextSaveSeconds = 0;
};

} // namespace

static llvm::Error runFuzzCampaign(const Options &options,
                                   const campaign::CaseSource &source,
                                   std::vector<CaseFile> corpusCases,
                                   const std::string &directory,
                                   results::Checkpoint &checkpoint,
                                   harness::Toolchain &toolchain) {
  results::Summary &summary = checkpoint.summary;
  campaign::Campaign campaign = makeCampaign(options, source, checkpoint);
  harness::Sandbox sandbox(toolchain, campaign.timeout);
  reports::Provenance provenance = getProvenance(options, toolchain);
  corpus::KnownBugs knownBugs(std::move(corpusCases),
                              parseMajorVersion(provenance.compilerVersion),
                              sandbox);
  reports::ReproducerStore reproducers(directory);
  reproducers.adopt(summary.findings);
  reports::ProgressLine progress(llvm::errs(), summary);
  CheckpointWriter writer(directory, checkpoint, reproducers);

  campaign.onRepresentative = [&](results::Finding &finding,
                                  const Failure &failure) {
    finding.knownAs = knownBugs.findMatch(failure);
    finding.isKnown = !finding.knownAs.empty();
    if (finding.count == 1 && finding.isShrunk && !finding.isKnown)
      progress.printFinding(finding);
    provenance.caseName = campaign.getCase(finding.firstCase, 0).testCase.name;
    return reproducers.save(
        finding, failure, provenance,
        std::bind_front(formatReproducerCommand, std::cref(options)));
  };
  campaign.onSuperseded =
      std::bind_front(&reports::ReproducerStore::markObsolete, &reproducers);
  campaign.onReport = [&](uint64_t caseIndex, const CaseReport &) {
    checkpoint.progress.markFinished(caseIndex / options.shardCount);
  };
  campaign.shouldContinue = [&, isWithinLimits = campaign.shouldContinue] {
    progress.update();
    writer.saveIfDue();
    return writer.errorMessage.empty() && isWithinLimits();
  };

  summary.unfinishedShards = summary.shards;
  catchInterrupts();
  llvm::Error error = campaign.run(toolchain, summary);
  progress.clear();
  if (writer.errorMessage.empty()) {
    if (!isInterrupted() && !error)
      summary.unfinishedShards.clear();
    writer.save();
  }
  if (!error && writer.errorMessage.empty())
    return llvm::Error::success();
  return createError(
      "{0}{1}. The results in {2} are kept, and the same command "
      "resumes the campaign",
      toString(std::move(error)), writer.errorMessage, directory);
}

CommandResult runFuzzCommand(const Options &options,
                             harness::Toolchain &toolchain) {
  llvm::Expected<campaign::CaseSource> source =
      makeCaseSource(options, kDefaultFuzzTargets, toolchain);
  if (!source)
    return source.takeError();
  auto corpusCases =
      corpus::loadCorpus(getCorpusDirectories(options), toolchain.getContext());
  if (!corpusCases)
    return corpusCases.takeError();
  results::Checkpoint checkpoint{
      makeInitialSummary(options, *source, toolchain)};
  if (llvm::Error error = runSelfChecks(options, source->config, toolchain))
    return std::move(error);
  results::OutputDirectory directory;
  if (llvm::Error error = directory.openForCampaign(
          options.outputPath, options.seed.has_value(), checkpoint))
    return std::move(error);
  source->seed = checkpoint.summary.seed.value_or(source->seed);
  printCampaignStart(checkpoint.summary, directory.getPath());
  if (llvm::Error error =
          runFuzzCampaign(options, *source, std::move(*corpusCases),
                          directory.getPath(), checkpoint, toolchain))
    return std::move(error);
  return printSummary(checkpoint.summary, options);
}

} // namespace redcheck::cli
