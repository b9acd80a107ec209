#include "harness/RunDiagnosis.h"

#include "harness/Invariants.h"
#include "harness/targets/GpuExecutor.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::harness {

/// True if the first conversion in `trace` may have narrowed `index`.
static bool mayHaveNarrowIndex(const LoweringTrace &trace,
                               const Toolchain &toolchain) {
  for (const StepResult &result : trace.steps)
    if (std::optional<Target> target =
            toolchain.findConvertedTarget(result.output);
        target && isGpu(*target))
      return toolchain.getUnprobedExecutor(*target).mayNarrowIndex(
          result.step.isUnderTest);
  return false;
}

/// Decides between the kernel binaries and the driver, by interpreting the
/// binaries.
static Diagnostic diagnoseDeviceFailure(CheckContext &context,
                                        const LoweringTrace &trace,
                                        const Binaries &binaries,
                                        Diagnostic failure,
                                        const Outcome &failingRun) {
  const GpuExecutor &executor = *trace.executor->asGpuExecutor();
  auto launcher = executor.createInterpretingLauncher(
      binaries, context.toolchain.getContext());
  if (!launcher)
    return makeInconclusive(llvm::formatv(
        "the device disagrees ({0}), and its code cannot be interpreted: {1}",
        failure.format(), toString(launcher.takeError())));
  InterpretedModule candidate(trace.lastModule, std::move(*launcher));
  const FunctionUnderTest &function = context.getFunction(failure);
  size_t inputSetIndex = failure.inputSetIndex.value_or(0);
  DifferentialRunner::Options options = context.getRunnerOptions(trace);
  DifferentialRunner differential(context.request, context.reference, candidate,
                                  options);
  Diagnostic interpreted = differential.checkInputSet(function, inputSetIndex);
  interpreted.suspectPasses = failure.suspectPasses;
  if (interpreted.verdict != Verdict::Pass)
    return interpreted;

  const DeviceProfile &device = executor.profile;
  if (device.loopLimit &&
      differential.statistics.maxThreadIterations >= device.loopLimit)
    return makeUnsupported(
        llvm::formatv("{0} ends loops after {1} iterations in a thread",
                      device.executor, device.loopLimit),
        FailureKind::DeviceLoopLimit);
  if (std::exchange(options.rules, executor.getFloatRules()) != options.rules &&
      !isFinding(DifferentialRunner(context.request, context.reference,
                                    candidate, options)
                     .classifyOutcome(function, inputSetIndex, failingRun)
                     .verdict))
    return makeInconclusive(
        llvm::formatv("the float rules of {0} allow the difference: {1}",
                      stringifyTarget(trace.target), failure.format()),
        FailureKind::DeviceFloatRules);
  failure.verdict = Verdict::Driver;
  failure.suspectPasses = {device.executor};
  return failure;
}

Diagnostic diagnoseRunFailure(CheckContext &context, const LoweringTrace &trace,
                              const Binaries &binaries, Diagnostic failure,
                              const Outcome &failingRun) {
  FaultLocalizer localizer(context.runner);
  bool isLocalized =
      context.interpretSteps(localizer, trace, trace.steps, &failure) &&
      failure.verdict != Verdict::Driver;
  failure.isExecutorOnly = !isLocalized;
  failure.suspectPasses = localizer.getSuspects();
  if (failure.inputSetIndex && mayHaveNarrowIndex(trace, context.toolchain) &&
      !context.reference.fitsNarrowIndex(context.getFunction(failure),
                                         *failure.inputSetIndex,
                                         trace.subgroupSize))
    return makeInconclusive(
        "the input needs a 64-bit index, which the SPIR-V may lack",
        FailureKind::NarrowIndex);
  if (isLocalized)
    return failure;
  if (std::optional<Diagnostic> violation = checkInvariants(
          context.request, trace, context.runner, context.toolchain)) {
    failure.suspectPasses = violation->suspectPasses;
    failure.message += "; " + violation->message;
    return failure;
  }
  const GpuExecutor *gpu = trace.executor->asGpuExecutor();
  if (gpu && gpu->usesDriver() && failure.verdict != Verdict::InvalidIR)
    return diagnoseDeviceFailure(context, trace, binaries, std::move(failure),
                                 failingRun);
  return failure;
}

} // namespace redcheck::harness
