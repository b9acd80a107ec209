#include "triage/NarrowCase.h"

#include "lowering/Context.h"

namespace redcheck::triage {

static void narrowTestCase(TestCase &testCase, const CheckResult &result) {
  const Diagnostic &failure = result.diagnostic;
  testCase.name = "reproducer";
  testCase.firstLine = 1;
  testCase.origin = TestCase::Origin::Reproducer;
  testCase.program.reset();
  testCase.features.clear();
  testCase.config.countFolds = true;
  testCase.config.targets = {result.target};
  if (!testCase.config.isLowered())
    testCase.config.resetLoweringOptions();
  testCase.setEntry(failure.entry);
  if (result.input)
    testCase.inputs = {*result.input};
  else if (!testCase.inputs.empty())
    testCase.inputs = {testCase.inputs[failure.inputSetIndex.value_or(0)]};
  testCase.schedule = machine::ThreadSchedule::parse(failure.schedule);
  if (testCase.schedule &&
      testCase.schedule->kind == machine::ThreadSchedule::Kind::Forward)
    testCase.schedule.reset();
}

static void narrowOptions(CheckOptions &options, const Diagnostic &failure) {
  constexpr uint64_t kMinStepLimit = 1 << 18;
  options.skipIfUnchanged = false;
  options.useShortTimeout =
      failure.verdict != Verdict::Hang &&
      (options.assumeWellDefined || options.useShortTimeout);
  options.runExpensiveChecks &= failure.verdict == Verdict::InvalidIR;
  // A shrink candidate may not terminate.
  options.stepLimit = std::max(std::bit_ceil(2 * failure.steps), kMinStepLimit);
}

CheckRequest narrowToFailure(CheckRequest request, const CheckResult &result) {
  narrowTestCase(request.testCase, result);
  narrowOptions(request.options, result.diagnostic);
  return request;
}

CheckRequest narrowAndReprint(CheckRequest request, const CheckResult &result,
                              mlir::MLIRContext &context) {
  TestCase &testCase = request.testCase;
  // After an internal error, parsing may crash this process too.
  if (!testCase.program && result.diagnostic.verdict != Verdict::InternalError)
    for (std::string *text : {&testCase.source, &testCase.reference})
      if (lowering::OwnedModule module =
              text->empty() ? nullptr
                            : lowering::tryParseModule(*text, context))
        *text = lowering::printBody(*module);
  return narrowToFailure(std::move(request), result);
}

} // namespace redcheck::triage
