#include "harness/Requests.h"

#include "harness/Checker.h"
#include "harness/ParseProgram.h"
#include "harness/PipelineRunner.h"
#include "harness/Preparation.h"
#include "harness/StepPlan.h"
#include "harness/targets/GpuExecutor.h"
#include "oracle/invariants/StaticRules.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::harness {

CheckResult handleRequest(const CheckRequest &request, Toolchain &toolchain) {
  return checkCase(request, toolchain);
}

static LoadedModule loadForRun(const LoweringTrace &trace,
                               const TestConfig &config, Toolchain &toolchain) {
  if (trace.failure)
    return {.failure = *trace.failure};
  LoadedModule loaded = trace.executor->load(
      trace.lastModule, {.suspectPasses = {"codegen"}}, toolchain);
  GpuExecutor *gpu = trace.executor->asGpuExecutor();
  if (!gpu || config.hostMode != HostMode::Jit || !loaded.runnable ||
      loaded.nativeHost)
    return loaded;
  return gpu->loadWithNativeHost(trace.lastModule, loaded.binaries,
                                 {"gpu-to-llvm"}, toolchain);
}

RunReply handleRequest(const RunRequest &request, Toolchain &toolchain) {
  const TestCase &testCase = request.testCase;
  Target target = testCase.config.targets.front();
  auto source = parseProgram(testCase, toolchain);
  if (!source)
    return {.inputError = toString(source.takeError())};
  llvm::Expected<oracle::FunctionSignature> function =
      oracle::getFunctionSignature(**source, testCase.entry);
  if (!function)
    return {.failure = makeUnsupported(toString(function.takeError())),
            .target = target};
  InputSet inputs =
      testCase.inputs.empty() ? InputSet() : testCase.inputs.front();
  if (std::optional<std::string> errorMessage =
          function->validateInputs(inputs))
    return {.inputError =
                llvm::formatv("{0}: {1}; `redcheck check` generates arguments",
                              testCase.name, *errorMessage)};

  toolchain.getStatus().target = target;
  PipelineRunner runner(testCase.config, request.options, **source, toolchain);
  LoweringTrace trace = runner.lowerToTarget(target);
  LoadedModule loaded = loadForRun(trace, testCase.config, toolchain);
  if (!loaded.runnable)
    return {.failure = loaded.failure, .target = target};
  return {.outcome = loaded.runnable->run(
              *function, inputs,
              {.subgroupSize = trace.subgroupSize, .stepLimit = UINT64_MAX}),
          .target = trace.target,
          .executor = trace.executor->profile.executor};
}

std::string handleRequest(const LowerRequest &request, Toolchain &toolchain) {
  const TestConfig &config = request.testCase.config;
  lowering::OwnedModule source = tryParseProgram(request.testCase, toolchain);
  std::vector<PipelineStep> steps =
      planSteps(config, config.targets.front(), toolchain);
  size_t remainingCount = request.passCount;
  for (PipelineStep &step : steps) {
    step.pipeline = lowering::Pipeline(
        step.pipeline.getPasses().take_front(remainingCount));
    remainingCount -= step.pipeline.getPasses().size();
  }
  std::erase_if(steps,
                [](const PipelineStep &step) { return step.pipeline.empty(); });
  PipelineRunner runner(config, request.options, *source, toolchain);
  mlir::ModuleOp output = runner.runSteps(steps).getOutput();
  return output ? lowering::printBody(output) : "";
}

std::optional<Diagnostic> handleRequest(const FindIllFormedRequest &request,
                                        Toolchain &toolchain) {
  const TestConfig &config = request.testCase.config;
  lowering::OwnedModule source = tryParseProgram(request.testCase, toolchain);
  std::vector<PipelineStep> steps =
      planSinglePasses(config, config.targets.front(), toolchain);
  std::optional<Diagnostic> diagnostic;
  PipelineRunner(config, request.options, *source, toolchain)
      .runSteps(llvm::ArrayRef(steps).take_front(request.passCount),
                [&](const StepResult &result) {
                  if (std::optional<std::string> rule =
                          oracle::findViolatedRule(result.output))
                    diagnostic = makeInconclusive(llvm::formatv(
                        "after {0} the program is ill-formed: {1}",
                        result.step.pipeline.getPasses().front().name, *rule));
                  return diagnostic.has_value();
                });
  return diagnostic;
}

TransformReply handleRequest(const TransformRequest &request,
                             Toolchain &toolchain) {
  const TestConfig &config = request.testCase.config;
  lowering::OwnedModule source = tryParseProgram(request.testCase, toolchain);
  PipelineRunner runner(config, request.options, *source, toolchain);
  TransformReply reply;
  for (Target target : config.targets) {
    LoweringTrace trace =
        runner.runSteps(planStepsUnderTest(config, target, toolchain));
    if (!trace.getOutput())
      return {.failure = trace.failure.value_or(Diagnostic())};
    reply.isChanged |=
        llvm::any_of(trace.steps, std::mem_fn(&StepResult::isChangeUnderTest));
    reply.output += lowering::printModule(trace.getOutput());
  }
  return reply;
}

PrepareReply handleRequest(const PrepareRequest &request,
                           Toolchain &toolchain) {
  PrepareReply reply{request.config};
  reply.errorMessage = toString(prepareConfig(reply.config, toolchain));
  return reply;
}

} // namespace redcheck::harness
