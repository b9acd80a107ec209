#include "corpus/Corpus.h"
#include "harness/Preparation.h"
#include "reports/JUnit.h"
#include "reports/Phrases.h"
#include "results/FileOutput.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/Output.h"
#include "tools/redcheck/SharedOptions.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::cli {

using results::ReplayResult;

/// Runs the cases that expect a verdict of the compiler under test. The result
/// has an element for every case.
static llvm::Expected<std::vector<ReplayResult>>
replayCases(std::vector<CaseFile> &cases, const Options &options,
            harness::Toolchain &toolchain, results::Summary &summary) {
  unsigned majorVersion = getMajorVersionUnderTest(toolchain);
  std::vector<ReplayResult> replays;
  std::vector<size_t> indicesToRun;
  for (auto [index, corpusCase] : llvm::enumerate(cases)) {
    auto &[testCase, expectation] = corpusCase;
    replays.push_back({testCase.name, expectation.getVerdict(majorVersion)});
    if (!replays.back().expectedVerdict)
      continue;
    indicesToRun.push_back(index);
    // If an external compiler lacks a pass, only the cases that use it change.
    TestConfig targetsOnly{.targets = testCase.config.targets};
    if (llvm::Error error = harness::prepareConfig(
            toolchain.hasExternalCompiler() ? targetsOnly : testCase.config,
            toolchain))
      return llvm::createFileError(testCase.name, std::move(error));
  }

  campaign::Campaign campaign = makeBaseCampaign(options);
  campaign.getNextCaseIndex = makeIndexSequence(indicesToRun.size());
  campaign.getCase = [&](uint64_t position, unsigned) {
    return CheckRequest{cases[indicesToRun[position]].testCase};
  };
  campaign.onReport = [&](uint64_t position, const CaseReport &report) {
    size_t index = indicesToRun[position];
    replays[index].setResult(report.result, cases[index].expectation);
  };
  if (llvm::Error error = campaign.run(toolchain, summary))
    return std::move(error);
  for (const ReplayResult &replay : replays)
    if (!replay.result.inputError.empty())
      return llvm::createStringError(replay.result.inputError);

  // An expected failure is a known one.
  for (auto &[id, finding] : summary.findings) {
    const ReplayResult &replay = replays[indicesToRun[finding.firstCase]];
    finding.reproducerPath = replay.name;
    finding.isKnown = !replay.isUnexpected();
    finding.knownAs = finding.isKnown ? replay.name : "";
  }
  return replays;
}

static results::CampaignStatus
getReplayStatus(llvm::ArrayRef<ReplayResult> replays,
                const results::Summary &summary) {
  if (summary.verdicts.contains(Verdict::InternalError))
    return {kExitError};
  if (llvm::any_of(replays, std::mem_fn(&ReplayResult::isUnexpected)))
    return {kExitFinding};
  if (llvm::none_of(replays, std::mem_fn(&ReplayResult::expectedVerdict)))
    return {kExitInsufficientCoverage,
            {"no case expects anything of this compiler"}};
  return {};
}

static void printReplayText(llvm::ArrayRef<ReplayResult> replays,
                            double seconds) {
  std::map<ReplayResult::Status, size_t> counts;
  for (const ReplayResult &replay : replays) {
    ++counts[replay.status];
    if (replay.isUnexpected())
      llvm::outs() << replay.name << ": " << replay.format() << "\n";
  }
  std::vector<std::string> parts;
  for (auto [status, count] : counts)
    parts.push_back(
        llvm::formatv("{0} {1}", count, stringifyReplayStatus(status)));
  llvm::outs() << llvm::formatv("{0} in {1:f1} s: {2}\n",
                                reports::formatCount(replays.size(), "case"),
                                seconds, llvm::join(parts, ", "));
}

CommandResult runReplayCommand(const Options &options,
                               harness::Toolchain &toolchain) {
  auto cases = corpus::loadCorpus(
      options.files.empty() ? getCorpusDirectories(options) : options.files,
      toolchain.getContext());
  if (!cases)
    return cases.takeError();
  std::vector<std::string> inputPaths = getInputPaths(options);
  for (const CaseFile &corpusCase : *cases)
    inputPaths.push_back(corpusCase.testCase.name);
  if (llvm::Error error =
          results::checkOutputPath(options.junitPath, inputPaths))
    return std::move(error);

  results::Summary summary;
  auto replays = replayCases(*cases, options, toolchain, summary);
  if (!replays)
    return replays.takeError();
  results::CampaignStatus status = getReplayStatus(*replays, summary);
  if (options.json) {
    results::Json object = toJson(summary);
    setStatus(object, status);
    object["cases"] = results::Json::array();
    for (const ReplayResult &replay : *replays)
      object["cases"].push_back(toJson(replay));
    printJson(object);
  } else {
    printReplayText(*replays, summary.seconds);
  }
  if (!options.junitPath.empty())
    if (llvm::Error error = results::writeFile(
            options.junitPath,
            reports::formatReplayAsJUnit(*replays, summary.seconds)))
      return std::move(error);
  return reportStatus(status);
}

} // namespace redcheck::cli
