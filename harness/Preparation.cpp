#include "harness/Preparation.h"

#include "core/Error.h"
#include "harness/StepPlan.h"
#include "lowering/Anchors.h"

namespace redcheck::harness {

std::vector<lowering::Pipeline *> getPipelinesUnderTest(TestConfig &config) {
  std::vector<lowering::Pipeline *> pipelines = {&config.pipeline};
  for (auto &[stage, pipeline] : config.stageReplacements)
    pipelines.push_back(&pipeline);
  return pipelines;
}

llvm::Error resolveAnchors(TestConfig &config, Toolchain &toolchain) {
  for (lowering::Pipeline *pipeline : getPipelinesUnderTest(config)) {
    if (llvm::Error error = validateAnchors(*pipeline, toolchain.getContext()))
      return error;
    *pipeline = toolchain.getCompilerUnderTest().nestPasses(*pipeline);
  }
  return llvm::Error::success();
}

static llvm::Error prepareTarget(const TestConfig &config, Target target,
                                 Toolchain &toolchain) {
  llvm::Expected<Executor &> executor = toolchain.getExecutor(target);
  if (!executor)
    return executor.takeError();
  auto namedStages = llvm::to_vector_of<lowering::Stage>(
      llvm::make_first_range(config.stageReplacements));
  if (config.afterStage)
    namedStages.push_back(*config.afterStage);
  for (lowering::Stage stage : namedStages)
    if (!executor->getStagePipeline(stage, config))
      return createError(
          "the target {0} has no stage '{1}'; select another with --target",
          stringifyTarget(target), stringifyStage(stage));
  for (const PipelineStep &step : planSteps(config, target, toolchain)) {
    if (step.isUnderTest && toolchain.hasPendingPlugins())
      continue;
    lowering::Compiler &compiler = step.isUnderTest
                                       ? toolchain.getCompilerUnderTest()
                                       : toolchain.getInProcessCompiler();
    if (llvm::Error error = compiler.prepare(step.pipeline))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error prepareConfig(TestConfig &config, Toolchain &toolchain) {
  if (llvm::Error error = resolveAnchors(config, toolchain))
    return error;
  for (Target target : config.targets)
    if (llvm::Error error = prepareTarget(config, target, toolchain))
      return error;
  return llvm::Error::success();
}

} // namespace redcheck::harness
