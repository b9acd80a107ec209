#include "harness/PipelineRunner.h"

#include "harness/ChangeAttribution.h"
#include "harness/StepPlan.h"
#include "lowering/Folding.h"
#include "lowering/Quarantine.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::harness {

PipelineStep makeSinglePassStep(llvm::StringRef name, bool isUnderTest) {
  return {.pipeline =
              lowering::Pipeline(lowering::Pipeline::Pass{.name = name.str()}),
          .isUnderTest = isUnderTest};
}

PipelineRunner::PipelineRunner(const TestConfig &config,
                               const CheckOptions &options,
                               mlir::ModuleOp source, Toolchain &toolchain)
    : config(config), options(options), source(source), toolchain(toolchain),
      compilerUnderTest(toolchain.getCompilerUnderTest(), options,
                        toolchain.getContext()) {
  toolchain.getInProcessCompiler().resetState();
}

void PipelineRunner::setReference(mlir::ModuleOp module) {
  reference = module;
  PipelineStep step = makeSinglePassStep(kRewritePassName, true);
  cache[{reference, true, step.pipeline.str()}] = {
      .result = {source.clone()},
      .isChangeUnderTest = !lowering::areEquivalent(reference, source)};
}

/// True if `failure` shows a limit of the reference lowering rather than a bug:
/// a pass rejected the program, or an op needs a newer chip than the attached
/// target.
static bool isReferenceLoweringLimit(const Diagnostic &failure) {
  return failure.verdict == Verdict::Rejected ||
         (failure.verdict == Verdict::InvalidIR &&
          failure.isSuspect("nvvm-attach-target"));
}

lowering::CompileResult PipelineRunner::compile(const PipelineStep &step,
                                                mlir::ModuleOp input) {
  lowering::Compiler &compiler =
      step.isUnderTest && !options.useInProcessCompiler
          ? compilerUnderTest
          : toolchain.getInProcessCompiler();
  std::optional<lowering::Quarantine> quarantine;
  if ((step.isUnderTest && options.quarantineFrees) ||
      step.pipeline.contains(lowering::kFoldPassName))
    quarantine.emplace();
  lowering::CompileResult result = compiler.run(step.pipeline, input);
  WorkerStatus &status = toolchain.getStatus();
  status.setPhase(WorkerStatus::Phase::Checking);
  status.mayHaveCorruptHeap |= result.failure &&
                               result.failure->verdict == Verdict::Crash &&
                               !options.quarantineFrees;
  if (step.isUnderTest)
    return result;
  llvm::append_range(remarks, result.remarks);
  if (result.failure && isReferenceLoweringLimit(*result.failure))
    result.failure = {Verdict::Unsupported, FailureKind::Unsupported,
                      llvm::formatv("the stage {0} cannot lower it: {1}",
                                    step.getName(), result.failure->message),
                      result.failure->suspectPasses};
  return result;
}

PipelineRunner::CacheEntry &
PipelineRunner::getCacheEntry(const PipelineStep &step, mlir::ModuleOp input) {
  auto [entry, isNew] =
      cache.try_emplace({input, step.isUnderTest, step.pipeline.str()});
  if (isNew)
    entry->second.result = compile(step, input);
  return entry->second;
}

bool PipelineRunner::appendStep(LoweringTrace &trace,
                                const PipelineStep &step) {
  mlir::ModuleOp input = trace.lastModule;
  auto &[result, isChangeUnderTest] = getCacheEntry(step, input);
  if (!isChangeUnderTest) {
    ChangeAttribution attribution(*this, config.countFolds, passChanges);
    bool isExternal =
        toolchain.hasExternalCompiler() && !options.useInProcessCompiler;
    isChangeUnderTest =
        step.isUnderTest &&
        (isExternal ? attribution.attributeToStep(step, input, *result.module)
                    : attribution.attributeToPasses(step, input, result));
  }
  trace.failure = result.failure;
  if (!result.module)
    return false;
  trace.steps.push_back({step, input, *result.module, *isChangeUnderTest});
  trace.lastModule = *result.module;
  return true;
}

LoweringTrace PipelineRunner::runSteps(
    llvm::ArrayRef<PipelineStep> steps,
    llvm::function_ref<bool(const StepResult &)> shouldStop) {
  LoweringTrace trace{.lastModule = source};
  for (const PipelineStep &step : steps)
    if (!source || !appendStep(trace, step) ||
        (shouldStop && shouldStop(trace.steps.back())))
      break;
  return trace;
}

/// Points `trace` at `target`, and returns the steps that lead there.
std::vector<PipelineStep> PipelineRunner::selectTarget(LoweringTrace &trace,
                                                       Target target) {
  trace.target = target;
  llvm::Expected<Executor &> executor = toolchain.getExecutor(target);
  if (!executor) {
    trace.failure = makeUnsupported(toString(executor.takeError()));
    return {};
  }
  trace.executor = &*executor;
  trace.subgroupSize = executor->getSubgroupSize(config);
  return planSteps(config, target, toolchain);
}

LoweringTrace PipelineRunner::lowerToTarget(Target target) {
  LoweringTrace trace{.lastModule = reference ? reference : source};
  std::vector<PipelineStep> remaining = selectTarget(trace, target);
  if (reference && !trace.failure)
    remaining.insert(remaining.begin(),
                     makeSinglePassStep(kRewritePassName, true));
  while (!remaining.empty()) {
    PipelineStep step = std::move(remaining.front());
    remaining.erase(remaining.begin());
    if (!appendStep(trace, step))
      break;

    // If a step under test has converted the program, continue from the
    // `convert` stage of the target that it was converted for.
    std::optional<Target> converted =
        step.isUnderTest ? toolchain.findConvertedTarget(trace.lastModule)
                         : std::nullopt;
    if (!converted || trace.executor->acceptsConvertedTarget(*converted))
      continue;
    if (converted != trace.target) {
      remaining = selectTarget(trace, *converted);
      std::erase_if(remaining, std::mem_fn(&PipelineStep::isUnderTest));
    }
    std::erase_if(remaining, [](const PipelineStep &later) {
      return !later.isUnderTest && later.stage < lowering::Stage::Convert;
    });
  }
  return trace;
}

} // namespace redcheck::harness
