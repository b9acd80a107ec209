#ifndef REDCHECK_HARNESS_DIFFERENTIALRUNNER_H
#define REDCHECK_HARNESS_DIFFERENTIALRUNNER_H

#include "harness/ReferenceCache.h"

namespace redcheck::harness {

/// Runs a transformed program and compares its outcomes with the reference.
class DifferentialRunner {
public:
  struct Options {
    machine::FloatRules rules = machine::FloatRules::Relaxed;
    unsigned subgroupSize = 32;
    /// The candidate obeys thread schedules. A driver or native code does not.
    bool obeysSchedules = true;
    /// If false, every launch was introduced by the lowering.
    bool sourceLaunchesKernels = false;
    /// The device whose limits each launch must respect. May be null.
    const DeviceProfile *device = nullptr;
    /// False if the candidate is target code, which may trap where MLIR's
    /// semantics do not.
    bool isInterpreted = true;
    /// A function passes only if its comparisons could have shown a fault.
    bool rejectVacuousPasses = false;
    /// If set, a function passes only if it launched a kernel. The callback
    /// returns the message for one that did not.
    std::function<std::string(const FunctionUnderTest &)> explainMissingKernel;
    /// If set, it receives the first finding with the failing run, and returns
    /// the final diagnostic with its suspect passes.
    std::function<Diagnostic(Diagnostic, const Outcome &)> diagnose;
  };

  struct RunStatistics {
    uint64_t executionCount = 0;
    bool hasCrossThreadOps = false;
    bool hasLaunchedKernel = false;
    unsigned droppedInputCount = 0;
    uint64_t maxThreadIterations = 0;
    /// These map a function name to a message.
    std::map<std::string, std::string> skippedFunctions;
    std::map<std::string, std::string> otherFailures;
  };

  DifferentialRunner(const CheckRequest &request, ReferenceCache &reference,
                     RunnableModule &candidate, Options options)
      : testCase(request.testCase), checkOptions(request.options),
        reference(reference), candidate(candidate),
        options(std::move(options)) {}

  /// Returns the first finding. Otherwise returns a pass if some input set was
  /// judged and no output is suspicious, or else the reason why not.
  Diagnostic checkFunctions(llvm::ArrayRef<FunctionUnderTest> functions);
  Diagnostic checkInputSet(const FunctionUnderTest &function,
                           size_t inputSetIndex);

  /// Judges a run that differs from the reference, using float enclosures.
  Diagnostic classifyOutcome(const FunctionUnderTest &function,
                             size_t inputSetIndex, const Outcome &actual,
                             unsigned callCount = 1);

  RunStatistics statistics;

private:
  /// The cost and the effects of the runs of the current function.
  struct FunctionState {
    /// A run has used up its step budget, which takes seconds.
    bool hasExhaustedSteps = false;
    bool hasLaunchedKernel = false;
    uint64_t candidateSteps = 0;
    /// The steps of the longest reference run, and the steps of the candidate
    /// per reference step in that run.
    uint64_t maxReferenceSteps = 0;
    double slowdown = 0;
  };

  Diagnostic checkFunction(const FunctionUnderTest &function);
  Diagnostic checkCalls(const FunctionUnderTest &function, size_t inputSetIndex,
                        unsigned callCount);
  Diagnostic runSchedules(const FunctionUnderTest &function,
                          size_t inputSetIndex, const Outcome &expected,
                          unsigned callCount);
  void recordRun(const Outcome &expected, const Outcome &actual);
  Diagnostic classifyFault(const Fault &fault, const InputSet &inputs);
  const Outcome &getExpected(const FunctionUnderTest &function,
                             size_t inputSetIndex, unsigned callCount = 1);
  bool isWithinStepBudget(const FunctionUnderTest &function,
                          size_t inputSetIndex);
  std::optional<std::string> explainVacuity(const FunctionUnderTest &function,
                                            llvm::ArrayRef<size_t> passedSets);

  const TestCase &testCase;
  const CheckOptions &checkOptions;
  ReferenceCache &reference;
  RunnableModule &candidate;
  Options options;
  FunctionState functionState;
  /// An output that looks wrong but cannot be shown to be. It overrides a pass.
  std::optional<Diagnostic> inconclusiveResult;
  /// The run behind the last finding, which a device may not repeat.
  Outcome failingRun;
  bool isDiagnosed = false;
};

} // namespace redcheck::harness

#endif
