#include "harness/StepPlan.h"

namespace redcheck::harness {

static std::optional<lowering::Stage>
getLastNamedStage(const TestConfig &config) {
  if (config.stageReplacements.empty())
    return config.afterStage;
  return std::max<std::optional<lowering::Stage>>(
      config.afterStage, config.stageReplacements.rbegin()->first);
}

std::vector<PipelineStep> planSteps(const TestConfig &config, Target target,
                                    Toolchain &toolchain) {
  const Executor &executor = cantFail(toolchain.getExecutor(target));
  std::vector<PipelineStep> steps;
  auto addStep = [&](PipelineStep step) {
    if (!step.pipeline.empty())
      steps.push_back(std::move(step));
  };
  if (!config.afterStage)
    addStep({.pipeline = config.pipeline, .isUnderTest = true});
  for (size_t index = 0; index < lowering::kStageNames.size(); ++index) {
    auto stage = lowering::Stage(index);
    // The interpreter needs no lowering, so it runs only the requested stages.
    if (target == Target::Interp && stage > getLastNamedStage(config))
      break;
    if (std::optional<lowering::Pipeline> reference =
            executor.getStagePipeline(stage, config)) {
      auto replacement = config.stageReplacements.find(stage);
      bool isReplaced = replacement != config.stageReplacements.end();
      addStep(
          {stage, isReplaced ? replacement->second : *reference, isReplaced});
    }
    if (config.afterStage == stage)
      addStep({.pipeline = config.pipeline, .isUnderTest = true});
  }
  return steps;
}

std::vector<PipelineStep> planStepsUnderTest(const TestConfig &config,
                                             Target target,
                                             Toolchain &toolchain) {
  std::vector<PipelineStep> steps = planSteps(config, target, toolchain);
  while (!steps.empty() && !steps.back().isUnderTest)
    steps.pop_back();
  return steps;
}

std::vector<PipelineStep> planSinglePasses(const TestConfig &config,
                                           Target target,
                                           Toolchain &toolchain) {
  std::vector<PipelineStep> singlePasses;
  for (const PipelineStep &step : planSteps(config, target, toolchain))
    for (const lowering::Pipeline::Pass &pass : step.pipeline.getPasses())
      singlePasses.push_back(
          {step.stage, lowering::Pipeline(pass), step.isUnderTest});
  return singlePasses;
}

} // namespace redcheck::harness
