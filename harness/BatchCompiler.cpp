#include "harness/ParseProgram.h"
#include "harness/PipelineRunner.h"
#include "harness/Requests.h"
#include "harness/StepPlan.h"
#include "lowering/Folding.h"

namespace redcheck::harness {

/// True if `output`, which the external compiler produced by running `pipeline`
/// on `input`, differs from it by no more than incidental folding.
static bool isOutputUnchanged(const CheckRequest &request,
                              const lowering::Pipeline &pipeline,
                              llvm::StringRef input, llvm::StringRef output,
                              Toolchain &toolchain) {
  const TestConfig &config = request.testCase.config;
  input = input.trim();
  // Folding adds no lines, so most changes are recognised without parsing.
  if (input == output || output.empty() || !request.options.skipIfUnchanged ||
      output.count('\n') > input.count('\n') || config.countFolds ||
      llvm::any_of(pipeline.getPasses(), lowering::isCleanupPass))
    return input == output;
  lowering::OwnedModule module =
      lowering::tryParseModule(input, toolchain.getContext());
  if (!module)
    return false;
  CheckOptions options = request.options;
  options.precompiledOutput = output;
  options.forbidExternalCompiler = true;
  PipelineRunner runner(config, options, *module, toolchain);
  LoweringTrace trace =
      runner.runSteps(PipelineStep{.pipeline = pipeline, .isUnderTest = true});
  return trace.getOutput() && !trace.steps.front().isChangeUnderTest;
}

namespace {

/// The cases whose first step under test has the same pipeline.
struct PipelineGroup {
  struct Member {
    size_t caseIndex;
    bool hasOneStepUnderTest;
  };

  lowering::Pipeline pipeline;
  /// The printed input of that step, for each member.
  std::vector<std::string> inputs;
  std::vector<Member> members;
};

} // namespace

static std::map<std::string, PipelineGroup>
groupByPipeline(llvm::ArrayRef<CheckRequest> cases, Toolchain &toolchain) {
  auto isUnderTest = std::mem_fn(&PipelineStep::isUnderTest);
  std::map<std::string, PipelineGroup> groups;
  for (auto [index, request] : llvm::enumerate(cases)) {
    const TestConfig &config = request.testCase.config;
    lowering::OwnedModule source = tryParseProgram(request.testCase, toolchain);
    std::vector<PipelineStep> steps =
        planSteps(config, config.targets.front(), toolchain);
    auto firstUnderTest = llvm::find_if(steps, isUnderTest);
    if (firstUnderTest == steps.end())
      continue;
    PipelineRunner runner(config, request.options, *source, toolchain);
    mlir::ModuleOp input =
        runner.runSteps(llvm::ArrayRef(steps).take_until(isUnderTest))
            .getOutput();
    if (!input)
      continue;
    PipelineGroup &group = groups[firstUnderTest->pipeline.str()];
    group.pipeline = firstUnderTest->pipeline;
    group.inputs.push_back(lowering::printModule(input));
    group.members.push_back({index, llvm::count_if(steps, isUnderTest) == 1});
  }
  return groups;
}

std::vector<PrecompiledCase> handleRequest(const PrecompileRequest &request,
                                           Toolchain &toolchain) {
  std::vector<PrecompiledCase> results(request.cases.size());
  for (const auto &[text, group] : groupByPipeline(request.cases, toolchain)) {
    toolchain.getStatus().setPhase(WorkerStatus::Phase::Checking);
    std::vector<std::string> outputs =
        toolchain.getCompilerUnderTest().runBatch(group.pipeline, group.inputs);
    for (auto [member, input, output] :
         llvm::zip(group.members, group.inputs, outputs))
      results[member.caseIndex] = {
          output,
          member.hasOneStepUnderTest &&
              isOutputUnchanged(request.cases[member.caseIndex], group.pipeline,
                                input, output, toolchain)};
  }
  return results;
}

} // namespace redcheck::harness
