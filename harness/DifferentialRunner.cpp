#include "harness/DifferentialRunner.h"

#include "core/Decidability.h"
#include "harness/RaceWitness.h"

namespace redcheck::harness {

/// A lowering may give each iteration a whole block of threads. Code that is
/// slower than this budget allows most likely does not terminate.
static uint64_t getStepBudget(const Outcome &expected) {
  constexpr uint64_t kMaxSlowdown = 4096;
  constexpr uint64_t kBaseSteps = 2'000'000;
  return std::min(expected.statistics.steps * kMaxSlowdown + kBaseSteps,
                  4 * machine::kDefaultStepLimit);
}

/// A grid proportional to such an input exceeds the limits of many devices,
/// even after a correct lowering.
static bool exceedsInputSizeLimit(const InputSet &inputs) {
  return llvm::any_of(
      inputs, [](const Buffer &input) { return input.size() > UINT16_MAX; });
}

static bool hasOverlappingArguments(const InputSet &inputs) {
  return llvm::any_of(inputs,
                      [](const Buffer &input) { return input.sharedOffset; });
}

/// True if checking must stop after `diagnostic`.
static bool isFinal(const Diagnostic &diagnostic) {
  return isFinding(diagnostic.verdict) ||
         diagnostic.kind == FailureKind::EnvironmentError;
}

/// Combines the diagnostics of several input sets or functions. One
/// Verdict::Pass outranks any number of unjudged results.
static void mergeDiagnostic(std::optional<Diagnostic> &merged,
                            Diagnostic diagnostic) {
  if (!merged || isFinal(diagnostic) || diagnostic.verdict == Verdict::Pass)
    merged = std::move(diagnostic);
}

/// Without a race, schedules differ only in the order of atomics and
/// reductions, so a cheap check alternates between them by input set.
static std::vector<machine::ThreadSchedule>
getDefaultSchedules(const TestCase &testCase, bool runExpensiveChecks,
                    const FunctionUnderTest &function, size_t inputSetIndex) {
  using enum machine::ThreadSchedule::Kind;
  std::vector<machine::ThreadSchedule> schedules = {{Forward}};
  if (testCase.schedule)
    schedules.push_back(*testCase.schedule);
  if (inputSetIndex >= function.primarySetCount)
    return schedules;
  if (runExpensiveChecks || inputSetIndex % 2 == 0)
    schedules.push_back({Reverse});
  if (runExpensiveChecks || inputSetIndex % 2 == 1)
    schedules.push_back({Random, inputSetIndex});
  if (runExpensiveChecks)
    schedules.push_back({Lockstep});
  return schedules;
}

Diagnostic DifferentialRunner::classifyFault(const Fault &fault,
                                             const InputSet &inputs) {
  if (isUndefinedBehaviour(fault.kind))
    return {.verdict = Verdict::Miscompile,
            .kind = fault.kind,
            .message = "undefined behaviour: " + fault.message,
            .opName = fault.opName};
  if (isInvalidLaunch(fault.kind) && !options.sourceLaunchesKernels &&
      (!testCase.inputs.empty() || !exceedsInputSizeLimit(inputs)))
    return makeInvalidIR(fault.kind, fault.message);
  switch (fault.kind) {
  case FailureKind::ResourceLimit:
    return inconclusiveResult.emplace(
        makeInconclusive("in the output, " + fault.message, fault.kind));
  case FailureKind::DriverFailure:
    return {Verdict::Driver, fault.kind, fault.message};
  case FailureKind::EnvironmentError:
    return makeInconclusive(fault.message, fault.kind);
  default:
    return makeUnsupported(fault.message);
  }
}

Diagnostic
DifferentialRunner::classifyOutcome(const FunctionUnderTest &function,
                                    size_t inputSetIndex, const Outcome &actual,
                                    unsigned callCount) {
  const Outcome &expected = reference.getOutcome(
      function, inputSetIndex, options.subgroupSize, options.rules, callCount);
  if (std::optional<Diagnostic> invalid = checkReferenceValidity(expected))
    return *invalid;
  Diagnostic diagnostic;
  if (actual.fault) {
    diagnostic = classifyFault(*actual.fault, function.inputs[inputSetIndex]);
  } else {
    auto [result, mismatch] = compareOutcomes(expected, actual);
    if (result == Comparison::Result::Undecided)
      return makeInconclusive("a legal order or rounding might explain " +
                              mismatch.format());
    if (result == Comparison::Result::Mismatch)
      diagnostic = {.verdict = Verdict::Miscompile,
                    .kind = FailureKind::WrongResult,
                    .message = mismatch.format(),
                    .mismatch = mismatch};
  }
  if (diagnostic.verdict == Verdict::Miscompile &&
      expected.statistics.hasIndefiniteControlFlow)
    return makeInconclusive(
        "the input's control flow depends on an order or a rounding: " +
        diagnostic.message);
  return diagnostic;
}

void DifferentialRunner::recordRun(const Outcome &expected,
                                   const Outcome &actual) {
  const ExecutionStatistics &run = actual.statistics;
  functionState.candidateSteps += run.steps;
  if (expected.statistics.steps > functionState.maxReferenceSteps) {
    functionState.maxReferenceSteps = expected.statistics.steps;
    functionState.slowdown =
        double(run.steps) / double(expected.statistics.steps);
  }
  functionState.hasLaunchedKernel |= run.hasLaunchedKernel;
  functionState.hasExhaustedSteps |= run.steps > getStepBudget(expected);
  statistics.maxThreadIterations =
      std::max(statistics.maxThreadIterations, run.maxThreadIterations);
  statistics.hasCrossThreadOps |= run.hasCrossThreadOps;
}

Diagnostic DifferentialRunner::runSchedules(const FunctionUnderTest &function,
                                            size_t inputSetIndex,
                                            const Outcome &expected,
                                            unsigned callCount) {
  std::string race;
  Diagnostic mostSevere;
  std::vector<machine::ThreadSchedule> schedules = getDefaultSchedules(
      testCase, checkOptions.runExpensiveChecks, function, inputSetIndex);
  for (size_t scheduleIndex = 0; scheduleIndex < schedules.size();
       ++scheduleIndex) {
    Outcome actual =
        candidate.run(function.signature, function.inputs[inputSetIndex],
                      {.schedule = schedules[scheduleIndex],
                       .detectsRaces = scheduleIndex == 0,
                       .affineWraps = true,
                       .subgroupSize = options.subgroupSize,
                       .stepLimit = getStepBudget(expected),
                       .callCount = callCount,
                       .device = options.device});
    recordRun(expected, actual);
    if (actual.statistics.mayTrapOnTarget)
      reference.trappingInputs.emplace(function.signature.name, inputSetIndex);
    // Only the forward run counts: in lockstep, threads that store the same
    // value appear to race.
    if (scheduleIndex == 0 && !actual.statistics.race.empty()) {
      race = actual.statistics.race;
      llvm::append_range(schedules, getWitnessSchedules(actual.statistics));
    }

    Diagnostic diagnostic;
    if (actual.fault || !compareOutcomes(expected, actual).isMatch())
      diagnostic = classifyOutcome(function, inputSetIndex, actual, callCount);
    else if (actual.statistics.leakedDeviceAllocations >
             expected.statistics.leakedDeviceAllocations)
      diagnostic = makeInvalidIR(FailureKind::DeviceMemoryLeak,
                                 "a device allocation is never freed");
    bool dependsOnSchedule =
        options.obeysSchedules && actual.statistics.hasConcurrency;
    if (isFinal(diagnostic)) {
      if (dependsOnSchedule)
        diagnostic.schedule = schedules[scheduleIndex].str();
      diagnostic.race = race.empty() ? actual.statistics.race : race;
      failingRun = std::move(actual);
      return diagnostic;
    }
    if (diagnostic.verdict > mostSevere.verdict)
      mostSevere = std::move(diagnostic);
    if (actual.fault || !dependsOnSchedule)
      break;
  }
  if (race.empty())
    return mostSevere;
  if (std::optional<Diagnostic> invalid =
          checkReferenceValidity(reference.getOutcome(
              function, inputSetIndex, options.subgroupSize, options.rules)))
    return *invalid;
  return inconclusiveResult.emplace(makeInconclusive(
      "in the output " + race + ", but no schedule gave a wrong result"));
}

/// With `assumeWellDefined`, float enclosures are computed only after a
/// mismatch.
const Outcome &
DifferentialRunner::getExpected(const FunctionUnderTest &function,
                                size_t inputSetIndex, unsigned callCount) {
  return reference.getOutcome(function, inputSetIndex, options.subgroupSize,
                              checkOptions.assumeWellDefined
                                  ? machine::FloatRules::Untracked
                                  : options.rules,
                              callCount);
}

Diagnostic DifferentialRunner::checkCalls(const FunctionUnderTest &function,
                                          size_t inputSetIndex,
                                          unsigned callCount) {
  const Outcome &expected = getExpected(function, inputSetIndex, callCount);
  if (std::optional<Diagnostic> invalid = checkReferenceValidity(expected))
    return *invalid;
  if (!options.isInterpreted &&
      (expected.statistics.mayTrapOnTarget ||
       reference.trappingInputs.contains(
           {function.signature.name, inputSetIndex}))) {
    statistics.droppedInputCount += callCount == 1;
    return makeUnsupported(
        "the target may trap on this input: a vector.load reaches out of "
        "bounds, or the quotient of a signed remainder overflows");
  }
  return runSchedules(function, inputSetIndex, expected, callCount);
}

Diagnostic DifferentialRunner::checkInputSet(const FunctionUnderTest &function,
                                             size_t inputSetIndex) {
  Diagnostic diagnostic = checkCalls(function, inputSetIndex, 1);
  // Only a second call shows whether a global is read before it is overwritten.
  if (diagnostic.verdict == Verdict::Pass &&
      !function.signature.globals.empty() &&
      inputSetIndex < function.primarySetCount)
    if (Diagnostic second = checkCalls(function, inputSetIndex, 2);
        isFinal(second)) {
      diagnostic = std::move(second);
      diagnostic.message.insert(0, "on the second call, ");
    }
  const Outcome &expected = getExpected(function, inputSetIndex);
  bool isOverlapping = hasOverlappingArguments(function.inputs[inputSetIndex]);
  // A racy kernel may give the expected result on other input sets, which must
  // not count as a pass.
  if (!expected.statistics.race.empty() && options.rejectVacuousPasses &&
      options.sourceLaunchesKernels && !inconclusiveResult &&
      testCase.origin == TestCase::Origin::UserFile && !isOverlapping)
    inconclusiveResult = describeReferenceRace(
        reference, function, inputSetIndex, options.subgroupSize, expected);
  functionState.hasExhaustedSteps |=
      expected.statistics.steps > checkOptions.stepLimit;
  std::optional<Diagnostic> invalid = checkReferenceValidity(expected);
  statistics.droppedInputCount +=
      invalid && invalid->verdict == Verdict::Inconclusive;
  statistics.executionCount += isJudged(diagnostic.verdict);
  if (isFinding(diagnostic.verdict) && isOverlapping)
    diagnostic.message.insert(0, "with overlapping arguments, ");
  diagnostic.entry = function.signature.name;
  diagnostic.inputSetIndex = inputSetIndex;
  diagnostic.loopShapes = expected.statistics.loopShapes;
  diagnostic.steps = expected.statistics.steps;
  return diagnostic;
}

/// Returns why agreement on `passedSets` could not have shown a fault, or
/// nothing if it could.
std::optional<std::string>
DifferentialRunner::explainVacuity(const FunctionUnderTest &function,
                                   llvm::ArrayRef<size_t> passedSets) {
  const oracle::FunctionSignature &signature = function.signature;
  auto isFloatType = [](const ValueType &type) { return isFloat(type.type); };
  bool hasFloats = llvm::any_of(signature.parameters, isFloatType) ||
                   llvm::any_of(signature.results, isFloatType);
  // A function without parameters has only one input, and the generator leaves
  // loops empty on purpose.
  bool hasParameters = !signature.parameters.empty();
  bool needsLoops = function.hasLoops && hasParameters &&
                    testCase.origin == TestCase::Origin::UserFile;
  Decidability decidability(
      {.needsFiniteValue = needsLoops && testCase.inputs.empty(),
       .acceptsCancellation = !hasParameters});
  std::optional<std::string> reason;
  for (size_t index : passedSets) {
    if (needsLoops && !getExpected(function, index).statistics.executedLoops)
      continue;
    const Outcome &tracked =
        hasFloats ? reference.getOutcome(function, index, options.subgroupSize,
                                         options.rules)
                  : getExpected(function, index);
    if (tracked.statistics.hasIndefiniteControlFlow) {
      reason =
          reason.value_or("the control flow depends on an order or a rounding");
      continue;
    }
    decidability.addRun(tracked);
    reason = decidability.findUndecidedOutput();
    if (!reason)
      return std::nullopt;
  }
  if (reason)
    return "no input set could have shown a wrong value: " + *reason;
  return "no well-defined input set runs an iteration of the function's "
         "innermost loops";
}

/// A lowering may make the optional input sets slow, so they share a budget.
bool DifferentialRunner::isWithinStepBudget(const FunctionUnderTest &function,
                                            size_t inputSetIndex) {
  constexpr double kMaxOptionalSteps = 400'000'000;
  if (inputSetIndex < function.primarySetCount)
    return true;
  double estimatedSteps =
      functionState.slowdown *
      double(getExpected(function, inputSetIndex).statistics.steps);
  return double(functionState.candidateSteps) + estimatedSteps <=
         kMaxOptionalSteps;
}

Diagnostic
DifferentialRunner::checkFunction(const FunctionUnderTest &function) {
  if (!function.unsupportedReason.empty())
    return makeUnsupported(function.unsupportedReason);
  functionState = {};
  std::optional<Diagnostic> merged;
  llvm::SmallVector<size_t> passedSets;
  // Diagnosing a mismatch is expensive. Stop after `kMaxInconclusiveSets`
  // inconclusive input sets. After one exceeds a device limit, run only smaller
  // ones.
  constexpr unsigned kMaxInconclusiveSets = 8;
  unsigned inconclusiveSetCount = 0;
  uint64_t maxSteps = UINT64_MAX;
  for (size_t index = 0;
       index < function.inputs.size() && !functionState.hasExhaustedSteps &&
       inconclusiveSetCount < kMaxInconclusiveSets;
       ++index) {
    if (!isWithinStepBudget(function, index) ||
        getExpected(function, index).statistics.steps > maxSteps)
      continue;
    Diagnostic diagnostic = checkInputSet(function, index);
    if (isFinding(diagnostic.verdict) && options.diagnose && !isDiagnosed) {
      uint64_t steps = diagnostic.steps;
      diagnostic = options.diagnose(std::move(diagnostic), failingRun);
      isDiagnosed = isFinding(diagnostic.verdict);
      if (!isDiagnosed &&
          (!isInputSpecific(diagnostic.kind) || !testCase.inputs.empty()))
        return inconclusiveResult.emplace(std::move(diagnostic));
      inconclusiveSetCount += !isDiagnosed;
      if (diagnostic.verdict == Verdict::Unsupported)
        maxSteps = steps / 2;
    }
    if (diagnostic.verdict == Verdict::Pass)
      passedSets.push_back(index);
    mergeDiagnostic(merged, std::move(diagnostic));
    if (isFinal(*merged))
      break;
  }
  statistics.hasLaunchedKernel |= functionState.hasLaunchedKernel;
  if (!merged)
    return makeInconclusive("there is no input");
  if (merged->verdict != Verdict::Pass)
    return std::move(*merged);
  if (options.rejectVacuousPasses)
    if (std::optional<std::string> reason =
            explainVacuity(function, passedSets))
      return makeInconclusive(*reason, FailureKind::VacuousComparison);
  if (options.explainMissingKernel && !functionState.hasLaunchedKernel)
    return makeUnsupported(options.explainMissingKernel(function),
                           FailureKind::VacuousComparison);
  return std::move(*merged);
}

Diagnostic DifferentialRunner::checkFunctions(
    llvm::ArrayRef<FunctionUnderTest> functions) {
  std::optional<Diagnostic> merged;
  for (const FunctionUnderTest &function : functions) {
    const std::string &name = function.signature.name;
    // Only the first mismatch on a target is diagnosed.
    bool hasFinding = merged && isFinal(*merged);
    if (hasFinding && !(options.rejectVacuousPasses && options.isInterpreted)) {
      statistics.skippedFunctions[name] = "an earlier function fails";
      continue;
    }
    Diagnostic diagnostic = checkFunction(function);
    if (!isJudged(diagnostic.verdict))
      statistics.skippedFunctions[name] = diagnostic.format();
    else if (hasFinding && isFinding(diagnostic.verdict))
      statistics.otherFailures[name] = diagnostic.format();
    if (!hasFinding)
      mergeDiagnostic(merged, std::move(diagnostic));
  }
  if (!merged)
    return makeUnsupported("there is no public function to call");
  return inconclusiveResult && !isFinal(*merged) ? *inconclusiveResult
                                                 : std::move(*merged);
}

} // namespace redcheck::harness
