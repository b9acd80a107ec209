#include "campaign/CaseSource.h"

#include "generator/loops/LoopSource.h"
#include "harness/GeneratedCase.h"

#include "llvm/Support/FormatVariadic.h"

#include <rapidcheck.h>

namespace redcheck::campaign {

/// The cases cycle through these generators.
static constexpr auto kSourceLanguages =
    std::to_array<generator::SourceLanguage *>({generator::genLoopProgram});

/// One case per interval of this length runs the expensive checks, and another
/// is judged even if it is unchanged.
static constexpr uint64_t kExpensiveCheckInterval = 32;
/// Optimizing PTX triples the compile time, so only one in so many cases does.
static constexpr uint64_t kOptimizationInterval = 8;
static constexpr unsigned kMaxAttempts = 24;
/// Pool entries declare their required features, so fewer attempts suffice.
static constexpr unsigned kMaxAttemptsWithPool = 4;

/// A conversion may set a wrong flag, which only an optimizer exposes.
static bool testsConversion(const TestConfig &config) {
  return config.afterStage >= lowering::Stage::Expand ||
         config.stageReplacements.lower_bound(lowering::Stage::Convert) !=
             config.stageReplacements.end();
}

static bool appliesLoopSchedules(const TestConfig &config) {
  auto hasSchedulePass = [](const lowering::Pipeline &pipeline) {
    return pipeline.contains("redcheck-apply-schedule");
  };
  return hasSchedulePass(config.pipeline) ||
         llvm::any_of(llvm::make_second_range(config.stageReplacements),
                      hasSchedulePass);
}

static CheckOptions chooseCheckOptions(const CaseSource &source,
                                       uint64_t caseIndex, unsigned attempt) {
  bool runExpensiveChecks = caseIndex % kExpensiveCheckInterval == 0;
  unsigned maxAttempts =
      source.samplesPasses ? kMaxAttemptsWithPool : kMaxAttempts;
  return {
      // Overlap may invalidate what the generator guarantees.
      .assumeWellDefined = !source.config.aliasArgs,
      .runExpensiveChecks = runExpensiveChecks,
      .skipIfUnchanged =
          caseIndex % kExpensiveCheckInterval != 1 && attempt + 1 < maxAttempts,
      // Upstream analyses take exponential time on one program in thousands.
      .useShortTimeout = source.samplesPasses && !runExpensiveChecks,
      .quarantineFrees = true};
}

CheckRequest CaseSource::generateCase(uint64_t caseIndex,
                                      unsigned attempt) const {
  TestCase testCase{.name = llvm::formatv("seed-{0}-case-{1}", seed, caseIndex),
                    .origin = TestCase::Origin::Generator,
                    .config = config,
                    .entry = std::string(generator::kFunctionName)};
  generator::GeneratorOptions options{.features = features};
  uint64_t pipelineIndex =
      samplesPasses ? caseIndex / casesPerPipeline : caseIndex;
  SplitMix random(rc::Random({seed, pipelineIndex, 0, 1}).next());
  if (samplesPasses)
    pool.samplePipeline(random, testCase.config, options.features);
  else
    pool.biasFeaturesForPipeline(random, config, options.features);
  options.withLoopSchedule = appliesLoopSchedules(testCase.config);

  rc::Gen<generator::GeneratedProgram> programs =
      kSourceLanguages[caseIndex % kSourceLanguages.size()](options);
  generator::GeneratedProgram generated =
      programs(rc::Random({seed, caseIndex, attempt, 0})).value();
  harness::setGeneratedSource(testCase, *generated.program,
                              generated.program->makeInputs(generated.dataSeed),
                              caseIndex * generator::kInputSetCount);
  testCase.config.gpuOptions = {generated.gpuOptions};
  testCase.config.openMpOptions = {generated.openMpOptions};
  // The PTX emulator needs calls to be inlined.
  testCase.config.optimize =
      caseIndex % kOptimizationInterval == 0 ||
      generated.features[size_t(generator::Feature::Calls)] ||
      testsConversion(testCase.config);
  testCase.program = std::move(generated.program);
  for (auto [index, feature] : llvm::enumerate(generator::kFeatures))
    if (generated.features[index])
      testCase.features.push_back(feature.name);
  return {std::move(testCase), chooseCheckOptions(*this, caseIndex, attempt)};
}

} // namespace redcheck::campaign
