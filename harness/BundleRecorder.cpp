#include "harness/CaseFilter.h"
#include "harness/LaunchRecorder.h"
#include "harness/ParseProgram.h"
#include "harness/ReferenceCache.h"
#include "harness/Requests.h"
#include "harness/targets/GpuExecutor.h"
#include "testcase/CaseHeader.h"

namespace redcheck::harness {

/// Keeps a bundle small.
static constexpr size_t kMaxRecordedInputSets = 2;

/// True if every legal evaluation gives the same outcome.
static bool isExact(const Outcome &outcome) {
  auto isExactBuffer = [](const Buffer &buffer) {
    return llvm::all_of(buffer.radii, std::logical_not()) &&
           llvm::all_of(buffer.elementFlags, [](ValueFlags flags) {
             return flags <= kPoison || flags == kUnspecifiedZeroSign;
           });
  };
  return !outcome.statistics.hasInexactFloat &&
         llvm::all_of(outcome.results, isExactBuffer) &&
         llvm::all_of(outcome.arguments, isExactBuffer);
}

namespace {

/// Records the launches of one lowered program.
class TargetRecorder {
public:
  TargetRecorder(const LoweringTrace &trace, ReferenceCache &reference)
      : trace(trace), executor(*trace.executor->asGpuExecutor()),
        reference(reference) {}

  llvm::Error record(const TestCase &testCase, Toolchain &toolchain) {
    llvm::Expected<Binaries> binaries =
        executor.collectBinaries(trace.lastModule);
    if (!binaries)
      return binaries.takeError();
    for (const auto &[name, binary] : *binaries)
      if (std::optional<Diagnostic> failure = executor.validateBinary(
              binary, /*runExpensiveChecks=*/false, toolchain))
        return llvm::createStringError(failure->message);
    auto interpreter =
        executor.createInterpretingLauncher(*binaries, toolchain.getContext());
    if (!interpreter)
      return interpreter.takeError();
    LaunchRecorder recorder(**interpreter);
    auto launcher = executor.createLauncher(*binaries, &recorder);
    if (!launcher)
      return launcher.takeError();
    InterpretedModule host(trace.lastModule, std::move(*launcher));

    std::vector<FunctionUnderTest> functions = reference.collectFunctions(
        testCase, trace.subgroupSize, [] { return InputHints(); });
    const FunctionUnderTest &function = functions.front();
    for (size_t index = 0; index < function.inputs.size() &&
                           inputSetCount < kMaxRecordedInputSets;
         ++index)
      if (runInputSet(function, index, host, recorder)) {
        launches.modules = recorder.trace.modules;
        llvm::append_range(launches.launches, recorder.trace.launches);
        ++inputSetCount;
      }
    return inputSetCount ? llvm::Error::success()
                         : llvm::createStringError(errorMessage);
  }

  runners::LaunchTrace launches;
  uint64_t inputSetCount = 0;

private:
  /// Leaves the launches of one input set in `recorder`. Returns true if they
  /// are correct and have the same bits under each schedule, so that a device
  /// has no other legal result.
  bool runInputSet(const FunctionUnderTest &function, size_t inputSetIndex,
                   InterpretedModule &host, LaunchRecorder &recorder) {
    using enum machine::ThreadSchedule::Kind;
    const DeviceProfile &profile = executor.profile;
    const Outcome &expected = reference.getOutcome(
        function, inputSetIndex, trace.subgroupSize, executor.getFloatRules());
    if (checkReferenceValidity(expected) || !isExact(expected) ||
        (executor.mayNarrowIndex(/*isConversionUnderTest=*/false) &&
         !reference.fitsNarrowIndex(function, inputSetIndex,
                                    trace.subgroupSize)))
      return false;
    std::set<std::string> distinctTraces;
    for (auto kind : {Forward, Reverse, Random}) {
      recorder.trace = {launches.modules};
      Outcome actual =
          host.run(function.signature, function.inputs[inputSetIndex],
                   {.schedule = {kind},
                    .floatValueFlags = kFromFloat,
                    .detectsRaces = kind == Forward,
                    .subgroupSize = trace.subgroupSize,
                    .device = &profile});
      if (actual.fault)
        errorMessage = actual.fault->message;
      if (checkReferenceValidity(actual) ||
          !compareOutcomes(expected, actual).isMatch() ||
          (profile.loopLimit &&
           actual.statistics.maxThreadIterations >= profile.loopLimit))
        return false;
      distinctTraces.insert(serializeMessage(recorder.trace));
    }
    return distinctTraces.size() == 1 && !recorder.trace.launches.empty();
  }

  const LoweringTrace &trace;
  const GpuExecutor &executor;
  ReferenceCache &reference;
  std::string errorMessage =
      "no input set launches a kernel whose results are exact";
};

} // namespace

RecordReply handleRequest(const RecordRequest &request, Toolchain &toolchain) {
  const TestCase &testCase = request.testCase;
  auto source = parseProgram(testCase, toolchain);
  if (!source)
    return {.result = {makeUnsupported(toString(source.takeError()))}};
  PipelineRunner runner(testCase.config, request.options, **source, toolchain);
  if (request.options.skipIfUnchanged &&
      isUnchanged(testCase, runner, toolchain))
    return {.result = {.isUnchanged = true}};

  ReferenceCache reference(**source, request.options.stepLimit);
  runners::BundledCase bundled{testCase.name,
                               formatHeader(testCase) + "\n" + testCase.source};
  RecordReply reply;
  std::string errorMessage;
  for (Target target : testCase.config.targets) {
    LoweringTrace trace = runner.lowerToTarget(target);
    if (trace.failure || trace.target != target) {
      errorMessage =
          trace.failure ? trace.failure->message
                        : "the passes converted the program for another target";
      continue;
    }
    TargetRecorder recorder(trace, reference);
    if (llvm::Error error = recorder.record(testCase, toolchain)) {
      errorMessage = toString(std::move(error));
      continue;
    }
    bundled.traces[target] = std::move(recorder.launches);
    reply.result.coverage.targetRuns[target] = {
        .executionCount = recorder.inputSetCount, .isJudged = true};
  }
  if (bundled.traces.empty())
    reply.result.diagnostic = makeUnsupported(errorMessage);
  else
    reply.packedCase = runners::packCase(bundled);
  return reply;
}

} // namespace redcheck::harness
