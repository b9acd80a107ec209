#include "harness/CaseFilter.h"

#include "harness/InterpretedModule.h"
#include "harness/StepPlan.h"
#include "lowering/passes/IRUtils.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace redcheck::harness {

/// True if `mapped` has a GPU reduction and runs on several threads for the
/// first input set of `testCase`.
static bool runsGpuReduction(const TestCase &testCase, mlir::ModuleOp mapped) {
  if (!lowering::findOp(
          mapped.getOperation(),
          llvm::IsaPred<mlir::gpu::AllReduceOp, mlir::gpu::SubgroupReduceOp>))
    return false;
  InterpretedModule interpreter(mapped);
  llvm::Expected<const oracle::Executable &> function =
      interpreter.getFunction(testCase.entry);
  if (!function)
    return !errorToBool(function.takeError());
  return function->run(testCase.inputs.front(), {}).statistics.hasConcurrency;
}

static bool isMissingParallelReduction(const TestCase &testCase,
                                       PipelineRunner &runner,
                                       Toolchain &toolchain) {
  const std::vector<Target> &targets = testCase.config.targets;
  auto parallelTarget = llvm::find_if(
      targets, [](Target target) { return getTargetInfo(target).isParallel; });
  Target target =
      parallelTarget == targets.end() ? targets.front() : *parallelTarget;
  std::vector<PipelineStep> steps =
      planSteps(testCase.config, target, toolchain);
  std::erase_if(steps, [](const PipelineStep &step) {
    return step.stage > lowering::Stage::Map;
  });
  mlir::ModuleOp mapped = runner.runSteps(steps).getOutput();
  return mapped && !steps.empty() &&
         !toolchain.getUnprobedExecutor(target)
              .hasUnobservableParallelReduction(mapped) &&
         !runsGpuReduction(testCase, mapped);
}

bool isUnchanged(const TestCase &testCase, PipelineRunner &runner,
                 Toolchain &toolchain) {
  Target target = testCase.config.targets.front();
  toolchain.getStatus().target = target;
  std::vector<PipelineStep> steps =
      planStepsUnderTest(testCase.config, target, toolchain);
  if (steps.empty())
    return isMissingParallelReduction(testCase, runner, toolchain);
  LoweringTrace trace =
      runner.runSteps(steps, std::mem_fn(&StepResult::isChangeUnderTest));
  return trace.failure ? trace.failure->verdict == Verdict::Rejected
                       : !trace.steps.back().isChangeUnderTest;
}

} // namespace redcheck::harness
