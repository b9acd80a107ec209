#include "harness/Checker.h"

#include "harness/CaseFilter.h"
#include "harness/ParseProgram.h"
#include "harness/TargetChecker.h"
#include "oracle/invariants/StaticRules.h"

#include "llvm/Support/FormatVariadic.h"

#include <set>

using mlir::ModuleOp;

namespace redcheck::harness {

/// Leaves out constants, terminators and index arithmetic, which almost any
/// transformation adds or removes.
static std::set<std::string> collectOpNames(ModuleOp module) {
  std::set<std::string> names;
  module.walk([&](mlir::Operation *op) {
    if (!op->hasTrait<mlir::OpTrait::ConstantLike>() &&
        !op->hasTrait<mlir::OpTrait::IsTerminator>() &&
        (op->getNumResults() != 1 || !op->getResult(0).getType().isIndex()))
      names.emplace(op->getName().getStringRef());
  });
  return names;
}

static std::vector<std::string> collectAddedOps(const LoweringTrace &trace,
                                                const Toolchain &toolchain) {
  std::vector<std::string> addedOps;
  for (const StepResult &result : trace.steps)
    if (result.step.isUnderTest &&
        !toolchain.findConvertedTarget(result.output))
      std::ranges::set_difference(collectOpNames(result.output),
                                  collectOpNames(result.input),
                                  std::back_inserter(addedOps));
  std::ranges::sort(addedOps);
  return addedOps;
}

/// The outputs of the steps under test contribute to the input hints, so the
/// functions are collected after the first lowering.
static void collectFunctions(CheckContext &context,
                             const LoweringTrace &trace) {
  std::optional<InputHints> hints;
  context.functions = context.reference.collectFunctions(
      context.request.testCase, trace.subgroupSize, [&] {
        if (!hints) {
          hints.emplace().addModule(context.source);
          for (const StepResult &result : trace.steps)
            if (result.step.isUnderTest)
              hints->addModule(result.output);
        }
        return *hints;
      });
}

static void recordChangingSteps(const LoweringTrace &trace,
                                CheckCoverage &coverage) {
  for (const StepResult &result : trace.steps)
    if (result.isChangeUnderTest &&
        !llvm::is_contained(coverage.changingSteps, result.step.getName()))
      coverage.changingSteps.emplace_back(result.step.getName());
}

/// Returns the input set to report with `diagnostic`, unless it is too large.
static std::optional<InputSet> getReportedInput(const CheckContext &context,
                                                const Diagnostic &diagnostic) {
  constexpr size_t kMaxReportedBytes = 1 << 20;
  if (!diagnostic.inputSetIndex ||
      (!isFinding(diagnostic.verdict) && diagnostic.schedule.empty()))
    return std::nullopt;
  const InputSet &inputs =
      context.getFunction(diagnostic).inputs[*diagnostic.inputSetIndex];
  size_t byteCount = 0;
  for (const Buffer &input : inputs)
    byteCount += input.bytes.size();
  return byteCount <= kMaxReportedBytes ? std::optional(inputs) : std::nullopt;
}

/// Checks the targets in order, and keeps the most severe diagnostic.
static CheckResult checkTargets(CheckContext &context) {
  const auto &[testCase, options] = context.request;
  CheckResult result;
  for (Target target : testCase.config.targets) {
    context.toolchain.getStatus().target = target;
    LoweringTrace trace = context.runner.lowerToTarget(target);
    bool isFirstTarget = target == testCase.config.targets.front();
    if (isFirstTarget)
      collectFunctions(context, trace);
    recordChangingSteps(trace, result.coverage);
    if (options.useInProcessCompiler && options.precompiledOutput &&
        !trace.steps.empty())
      result.inProcessOutput =
          lowering::printModule(trace.steps.front().output);

    auto [diagnostic, isFromExecution] = checkTarget(context, trace, result);
    if (diagnostic.kind == FailureKind::EnvironmentError)
      return {.environmentError = llvm::formatv(
                  "the target {0} is unusable: {1}",
                  stringifyTarget(trace.target), diagnostic.format())};
    Verdict verdict = diagnostic.verdict;
    if (verdict <= result.diagnostic.verdict && !isFirstTarget)
      continue;
    result.diagnostic = std::move(diagnostic);
    result.target = target;
    result.executedTarget = trace.target;
    result.executor = isFromExecution ? trace.executor->profile.executor : "";
    if (!isFinding(verdict))
      continue;
    result.addedOps = collectAddedOps(trace, context.toolchain);
    // The process may now hold dangling pointers.
    if (verdict == Verdict::InvalidIR || verdict == Verdict::Crash)
      break;
    // The other targets would interpret the same wrong IR again.
    if (!isFromExecution && !options.runExpensiveChecks)
      break;
  }
  return result;
}

static CheckResult checkParsedCase(CheckContext &context) {
  const auto &[testCase, options] = context.request;
  std::optional<std::string> violatedRule =
      options.assumeWellDefined ? std::nullopt
                                : oracle::findViolatedRule(context.source);
  context.toolchain.getStatus().isIllFormed = violatedRule.has_value();
  if (options.skipIfUnchanged &&
      isUnchanged(testCase, context.runner, context.toolchain))
    return {.isUnchanged = true};

  CheckResult result = checkTargets(context);
  if (!result.environmentError.empty())
    return result;
  result.needsExternalCompiler = context.runner.needsExternalCompiler();
  if (options.skipIfUnchanged && !result.needsExternalCompiler &&
      result.diagnostic.kind == FailureKind::VacuousComparison)
    return {.isUnchanged = true};
  if (isFinding(result.diagnostic.verdict) && violatedRule)
    result.diagnostic =
        makeInconclusive("the program is ill-formed: " + *violatedRule);
  result.input = getReportedInput(context, result.diagnostic);
  result.coverage.functionCount = context.functions.size();
  result.coverage.passChanges = context.runner.getPassChanges();
  return result;
}

CheckResult checkCase(const CheckRequest &request, Toolchain &toolchain) {
  lowering::OwnedModule reference;
  if (!request.testCase.reference.empty())
    if (llvm::Error error =
            parseReference(request.testCase, toolchain).moveInto(reference))
      return {.inputError = toString(std::move(error))};
  auto program = parseProgram(request.testCase, toolchain);
  if (!program)
    return {.inputError = toString(program.takeError())};
  CheckContext context(request, reference ? *reference : **program, **program,
                       toolchain);
  return checkParsedCase(context);
}

} // namespace redcheck::harness
