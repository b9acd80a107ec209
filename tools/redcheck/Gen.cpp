#include "core/Error.h"
#include "generator/SourceLanguage.h"
#include "testcase/CaseHeader.h"
#include "testcase/ConfigOptions.h"
#include "tools/redcheck/CampaignOptions.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/Output.h"

namespace redcheck::cli {

/// A header without a version line has only the pipeline, so that the output of
/// `gen` can be checked on any target.
static std::string formatGenHeader(const TestConfig &config) {
  bool needsFullHeader =
      config.hasNamedStage() ||
      llvm::any_of(getConfigOptions(), [&](const ConfigOption &option) {
        return option.isShrinkable && !option.isDefault(config);
      });
  return needsFullHeader ? formatHeader({.config = config})
                         : formatHeaderLine("pipeline", config.pipeline.str());
}

CommandResult runGenCommand(const Options &options,
                            harness::Toolchain &toolchain) {
  llvm::Expected<campaign::CaseSource> source =
      makeCaseSource(options, kDefaultFuzzTargets, toolchain);
  if (!source)
    return source.takeError();
  if (!options.seed)
    return createError("gen needs --seed");
  size_t inputSetIndex = options.inputSetIndex.value_or(
      options.caseIndex % generator::kInputSetCount);
  if (inputSetIndex >= generator::kInputSetCount)
    return createError("--input must be below {0}", generator::kInputSetCount);

  harness::Sandbox sandbox(toolchain, getTimeout(options));
  TestCase testCase = campaign::retryUntilChanged(0, [&](unsigned attempt) {
    CheckRequest request = source->generateCase(options.caseIndex, attempt);
    return request.options.skipIfUnchanged && sandbox.check(request).isUnchanged
               ? std::nullopt
               : std::optional(request.testCase);
  });
  std::string header = formatGenHeader(testCase.config);
  std::string program =
      emitStandalone(*testCase.program, testCase.inputs[inputSetIndex]);
  if (options.json)
    printJson({{"seed", *options.seed},
               {"case", options.caseIndex},
               {"header", header},
               {"pipeline", testCase.config.pipeline.str()},
               {"program", program}});
  else
    llvm::outs() << header << program;
  return kExitSuccess;
}

} // namespace redcheck::cli
