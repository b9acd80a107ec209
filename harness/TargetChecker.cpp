#include "harness/TargetChecker.h"

#include "harness/Invariants.h"
#include "harness/RunDiagnosis.h"
#include "harness/targets/GpuExecutor.h"

#include "llvm/Support/FormatVariadic.h"

using mlir::ModuleOp;

namespace redcheck::harness {
namespace {

class TargetChecker {
public:
  TargetChecker(CheckContext &context, const LoweringTrace &trace,
                CheckResult &result)
      : context(context), testCase(context.request.testCase),
        options(context.request.options), trace(trace), result(result) {}

  TargetVerdict check() {
    if (std::optional<Diagnostic> deletion =
            checkPublicSymbols(trace, testCase.entry, context.runner))
      return {std::move(*deletion)};

    FaultLocalizer localizer(context.runner);
    std::optional<Diagnostic> irFailure;
    if (shouldInterpretFirst())
      irFailure = context.interpretSteps(localizer, trace,
                                         trace.getStepsThroughLastUnderTest());
    if (irFailure &&
        (trace.failure || isJit(trace.target) || !options.runExpensiveChecks))
      return {std::move(*irFailure)};
    if (trace.failure && isFinding(trace.failure->verdict))
      return {*trace.failure};
    if (!trace.failure && !irFailure && options.runExpensiveChecks)
      if (std::optional<Diagnostic> violation =
              checkKernelLimits(trace, context.runner))
        return {context.sourceLaunchesKernels()
                    ? makeUnsupported(violation->message)
                    : std::move(*violation)};

    LoadedModule loaded =
        trace.failure ? LoadedModule{.failure = *trace.failure}
                      : trace.executor->load(trace.lastModule,
                                             {options.runExpensiveChecks,
                                              localizer.getSuspects()},
                                             context.toolchain);
    TargetVerdict verdict = checkLoadedModule(loaded);
    if (isFinding(verdict.diagnostic.verdict) ||
        verdict.diagnostic.kind == FailureKind::EnvironmentError)
      return verdict;
    if (irFailure)
      return {std::move(*irFailure)};

    std::optional<Diagnostic> violation;
    if (testCase.config.strictFp)
      violation = checkStrictFloats(loaded.runnable.get());
    if (!violation)
      violation = checkInvariants(context.request, trace, context.runner,
                                  context.toolchain);
    if (violation)
      verdict.diagnostic = std::move(*violation);
    return verdict;
  }

private:
  /// Wrong code may crash the JIT, a device may hide undefined behaviour, and a
  /// later pass may fail on it. So the output of the steps under test is
  /// interpreted first, unless the interpreter is about to run it anyway.
  bool shouldInterpretFirst() const {
    return trace.executor && !options.skipInterpreter &&
           (trace.target != Target::Interp || trace.failure) &&
           llvm::any_of(trace.steps, [](const StepResult &stepResult) {
             return stepResult.isChangeUnderTest ||
                    (stepResult.step.isUnderTest &&
                     !lowering::areEquivalent(stepResult.input,
                                              stepResult.output));
           });
  }

  TargetVerdict checkLoadedModule(const LoadedModule &loaded) {
    if (!loaded.runnable) {
      Diagnostic failure = loaded.failure;
      if (isFinding(failure.verdict))
        failure.suspectPasses = findConversionPasses();
      return {std::move(failure)};
    }
    Diagnostic diagnostic = execute(loaded);
    if (diagnostic.verdict == Verdict::Pass && isGpu(trace.target) &&
        testCase.config.hostMode == HostMode::Jit && !loaded.nativeHost)
      diagnostic = checkNativeHost(loaded.binaries);
    return {std::move(diagnostic), /*isFromExecution=*/true};
  }

  /// Returns the suspects for code that a validator rejects: the pass that
  /// converted the program for its target, and the passes after it.
  std::vector<std::string> findConversionPasses() {
    FaultLocalizer localizer(context.runner);
    localizer.findFirstFailure(trace.steps, [&](ModuleOp module) {
      return Diagnostic{context.toolchain.findConvertedTarget(module)
                            ? Verdict::Inconclusive
                            : Verdict::Pass};
    });
    return localizer.getSuspects();
  }

  /// A generated program that a step under test changed has served its purpose
  /// even without a launch.
  bool requiresKernelLaunch() const {
    return isGpu(trace.target) &&
           (testCase.origin == TestCase::Origin::UserFile ||
            (testCase.origin == TestCase::Origin::Generator &&
             result.coverage.changingSteps.empty()));
  }

  /// Quotes the remarks of the reference lowering on the ops of `function`.
  std::string explainMissingKernel(const FunctionUnderTest &function) const {
    constexpr size_t kMaxRemarks = 3;
    llvm::DenseSet<mlir::Location> locations;
    context.source.lookupSymbol(function.signature.name)
        ->walk([&](mlir::Operation *op) { locations.insert(op->getLoc()); });
    llvm::SetVector<llvm::StringRef> messages;
    for (const lowering::Remark &remark : context.runner.getRemarks())
      if (context.functions.size() == 1 || locations.contains(remark.location))
        messages.insert(remark.message);
    if (messages.empty())
      messages.insert("the lowering found no loop to run in parallel");
    return llvm::formatv(
        "@{0} launched no kernel, so nothing ran on {1}: {2}",
        function.signature.name, stringifyTarget(trace.target),
        llvm::join(messages.getArrayRef().take_front(kMaxRemarks), "; "));
  }

  Diagnostic execute(const LoadedModule &loaded) {
    const GpuExecutor *gpu = trace.executor->asGpuExecutor();
    DifferentialRunner::Options runnerOptions = context.getRunnerOptions(trace);
    runnerOptions.obeysSchedules =
        !isJit(trace.target) && !(gpu && gpu->usesDriver());
    runnerOptions.isInterpreted = trace.target == Target::Interp;
    runnerOptions.rejectVacuousPasses =
        testCase.origin != TestCase::Origin::Reproducer;
    if (requiresKernelLaunch())
      runnerOptions.explainMissingKernel =
          std::bind_front(&TargetChecker::explainMissingKernel, this);
    runnerOptions.diagnose = [&](Diagnostic failure,
                                 const Outcome &failingRun) {
      return diagnoseRunFailure(context, trace, loaded.binaries,
                                std::move(failure), failingRun);
    };
    DifferentialRunner differential(context.request, context.reference,
                                    *loaded.runnable, std::move(runnerOptions));
    Diagnostic diagnostic = differential.checkFunctions(context.functions);
    recordCoverage(differential.statistics, diagnostic.verdict);
    return diagnostic;
  }

  void recordCoverage(DifferentialRunner::RunStatistics &statistics,
                      Verdict verdict) {
    CheckCoverage &coverage = result.coverage;
    coverage.targetRuns[trace.target] = {
        .executor = trace.executor->profile.executor,
        .executionCount = statistics.executionCount,
        .ranParallelReduction =
            statistics.executionCount &&
            (statistics.hasCrossThreadOps ||
             trace.executor->hasUnobservableParallelReduction(
                 trace.lastModule)),
        .isJudged =
            isJudged(verdict) && (statistics.hasLaunchedKernel ||
                                  !isGpu(trace.target) || isFinding(verdict))};
    coverage.droppedInputCount =
        std::max(coverage.droppedInputCount, statistics.droppedInputCount);
    coverage.skippedFunctions.merge(statistics.skippedFunctions);
    result.otherFailures.merge(statistics.otherFailures);
  }

  Diagnostic compareNativeCode(RunnableModule &candidate,
                               ReferenceCache &reference,
                               machine::FloatRules rules) {
    DifferentialRunner::Options runnerOptions = context.getRunnerOptions(trace);
    runnerOptions.rules = rules;
    runnerOptions.obeysSchedules = runnerOptions.isInterpreted = false;
    return DifferentialRunner(context.request, reference, candidate,
                              runnerOptions)
        .checkFunctions(context.functions);
  }

  /// The kernels have passed with interpreted host code, so a failure now is
  /// due to the lowering of the host code.
  Diagnostic checkNativeHost(const Binaries &binaries) {
    std::vector<std::string> suspects = {"gpu-to-llvm"};
    LoadedModule native = trace.executor->asGpuExecutor()->loadWithNativeHost(
        trace.lastModule, binaries, suspects, context.toolchain);
    if (!native.runnable)
      return native.failure;
    Diagnostic diagnostic = compareNativeCode(
        *native.runnable, context.reference, machine::FloatRules::Relaxed);
    if (isFinding(diagnostic.verdict))
      diagnostic.suspectPasses = suspects;
    return diagnostic;
  }

  /// Compares each step under test with its own input under strict float rules,
  /// since the reference lowering may have reordered floats before it.
  std::optional<Diagnostic> checkStrictFloats(RunnableModule *finalCode) {
    DifferentialRunner::Options runnerOptions = context.getRunnerOptions(trace);
    runnerOptions.rules = machine::FloatRules::Strict;
    for (const StepResult &stepResult : trace.steps) {
      if (!stepResult.step.isUnderTest)
        continue;
      ReferenceCache before(stepResult.input, options.stepLimit);
      FaultLocalizer localizer(context.runner);
      bool isInterpretable = true;
      auto compare = [&](ModuleOp module) {
        InterpretedModule candidate(module);
        Diagnostic diagnostic = DifferentialRunner(context.request, before,
                                                   candidate, runnerOptions)
                                    .checkFunctions(context.functions);
        isInterpretable &= diagnostic.verdict != Verdict::Unsupported;
        return diagnostic;
      };
      if (std::optional<Diagnostic> failure =
              localizer.findFirstFailure(stepResult, compare))
        return failure;
      // The conversion to LLVM keeps the order of float ops, so native code can
      // be compared instead of IR that cannot be interpreted.
      if (isInterpretable || !finalCode || !isJit(trace.target))
        continue;
      Diagnostic diagnostic =
          compareNativeCode(*finalCode, before, machine::FloatRules::Strict);
      diagnostic.suspectPasses = localizer.getSuspects();
      if (isFinding(diagnostic.verdict))
        return diagnostic;
    }
    return std::nullopt;
  }

  CheckContext &context;
  const TestCase &testCase;
  const CheckOptions &options;
  const LoweringTrace &trace;
  CheckResult &result;
};

} // namespace

TargetVerdict checkTarget(CheckContext &context, const LoweringTrace &trace,
                          CheckResult &result) {
  return TargetChecker(context, trace, result).check();
}

} // namespace redcheck::harness
