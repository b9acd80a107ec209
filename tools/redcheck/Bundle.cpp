#include "runners/bundle/Bundle.h"

#include "campaign/BundleCampaign.h"
#include "core/Error.h"
#include "core/ReadFile.h"
#include "reports/Phrases.h"
#include "results/FileOutput.h"
#include "testcase/ConfigOptions.h"
#include "tools/redcheck/CampaignOptions.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/Interrupts.h"
#include "tools/redcheck/Output.h"

namespace redcheck::cli {

static llvm::Expected<runners::Profiles>
readProfiles(const std::string &path) try {
  FileContents file = readFile(path);
  if (!file.errorMessage.empty())
    return createError("{0}: {1}", path, file.errorMessage);
  return runners::parseProfiles(file.bytes);
} catch (const runners::FileFormatError &error) {
  return createError("{0}: {1}", path, error.what());
}

static void printBundleSummary(const results::Summary &summary,
                               size_t caseCount, size_t byteCount,
                               bool isJson) {
  results::Json counts = results::Json::object();
  std::vector<std::string> parts;
  for (const auto &[target, total] : summary.targets) {
    counts[stringifyTarget(target)] = total.judgedCount;
    parts.push_back(llvm::formatv("{0} for {1}", total.judgedCount,
                                  stringifyTarget(target)));
  }
  if (isJson)
    printJson({{"seed", *summary.seed},
               {"programs", summary.programCount},
               {"cases", counts},
               {"bytes", byteCount},
               {"not_judged", toJson(summary)["not_judged"]}});
  else
    llvm::outs() << llvm::formatv(
        "seed {0}: {1} of {2} in {3} KiB: {4}\n", *summary.seed, caseCount,
        reports::formatCount(summary.programCount, "program"), byteCount / 1024,
        llvm::join(parts, ", "));
}

CommandResult runBundleCommand(const Options &givenOptions) {
  Options options = givenOptions;
  if (llvm::Error error =
          results::checkOutputPath(*options.outputPath, getInputPaths(options)))
    return std::move(error);
  // By default only the device is under test.
  if (!options.pipeline && options.passFiles.empty())
    options.pipeline = "";
  harness::ToolchainOptions toolchainOptions = getToolchainOptions(options);
  std::vector<Target> supportedTargets;
  if (!options.profilePath.empty())
    if (llvm::Error error = readProfiles(options.profilePath)
                                .moveInto(toolchainOptions.profiles))
      return std::move(error);
  for (const TargetInfo &info : kTargets)
    if (isGpu(info.target) && (options.profilePath.empty() ||
                               toolchainOptions.profiles.contains(info.target)))
      supportedTargets.push_back(info.target);
  auto toolchain = harness::Toolchain::create(toolchainOptions);
  if (!toolchain)
    return toolchain.takeError();
  llvm::Expected<campaign::CaseSource> source =
      makeCaseSource(options, formatTargets(supportedTargets), **toolchain);
  if (!source)
    return source.takeError();

  runners::Bundle bundle;
  for (Target target : source->config.targets) {
    if (!llvm::is_contained(supportedTargets, target))
      return createError("a bundle can be for {0}, not for {1}",
                         formatTargets(supportedTargets),
                         stringifyTarget(target));
    bundle.profiles[target] =
        cantFail((*toolchain)->getExecutor(target)).profile;
  }
  results::Checkpoint checkpoint{
      {.seed = source->seed, .requirements = {.minJudged = options.minJudged}}};
  catchInterrupts();
  if (llvm::Error error =
          recordCases(makeCampaign(options, *source, checkpoint), **toolchain,
                      checkpoint.summary)
              .moveInto(bundle.cases))
    return std::move(error);
  std::string bytes = bundle.write();
  if (llvm::Error error = results::writeFile(*options.outputPath, bytes))
    return std::move(error);
  printBundleSummary(checkpoint.summary, bundle.cases.size(), bytes.size(),
                     options.json);
  return reportStatus(getStatus(checkpoint.summary));
}

} // namespace redcheck::cli
