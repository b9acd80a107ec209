#include "harness/Invariants.h"

#include "harness/FaultLocalizer.h"
#include "harness/targets/GpuExecutor.h"
#include "lowering/passes/IRUtils.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace redcheck::harness {

/// The parser simplifies affine expressions, so their text may legally change.
static SmallVector<StringRef> getLinesWithoutAffineMaps(StringRef text) {
  SmallVector<StringRef> lines;
  for (StringRef line : llvm::split(text, '\n'))
    if (!line.contains("affine") && !line.contains("#map") &&
        !line.contains("#set"))
      lines.push_back(line);
  return lines;
}

static std::optional<Diagnostic> checkRoundTrip(ModuleOp module) {
  std::string text = lowering::printModule(module);
  auto parsed =
      lowering::parseModule(text, "the printed IR", *module.getContext());
  if (!parsed)
    return makeInvalidIR(FailureKind::UnparsableOutput,
                         "the printed output does not parse: " +
                             toString(parsed.takeError()));
  if (getLinesWithoutAffineMaps(lowering::printModule(**parsed)) !=
      getLinesWithoutAffineMaps(text))
    return makeInvalidIR(FailureKind::RoundTripMismatch,
                         "the printed output parses as different IR");
  return std::nullopt;
}

/// A replaced `convert` stage must convert every op that the reference stage
/// converts.
static std::optional<Diagnostic>
checkConversionIsComplete(const LoweringTrace &trace, const TestConfig &config,
                          PipelineRunner &runner) {
  const Executor &executor = *trace.executor;
  for (const auto &[step, input, output, isChanged] : trace.steps) {
    if (!step.isUnderTest || step.stage != lowering::Stage::Convert)
      continue;
    Operation *unconverted = executor.findUnconvertedOp(output);
    std::optional<lowering::Pipeline> referenceStage =
        executor.getStagePipeline(lowering::Stage::Convert, config);
    if (!unconverted || !referenceStage)
      continue;
    ModuleOp referenceOutput =
        runner.runStep({step.stage, *referenceStage}, input);
    if (!referenceOutput || executor.findUnconvertedOp(referenceOutput))
      continue;
    std::string opName = unconverted->getName().getStringRef().str();
    return Diagnostic{.verdict = Verdict::InvalidIR,
                      .kind = FailureKind::UnconvertedOp,
                      .message = "the convert stage did not convert " + opName,
                      .suspectPasses = step.pipeline.getPassNames(),
                      .opName = opName};
  }
  return std::nullopt;
}

/// Returns the first violation of `invariant` in `steps`, unless their input
/// already violates it.
static std::optional<Diagnostic>
findNewViolation(ArrayRef<StepResult> steps, PipelineRunner &runner,
                 function_ref<std::optional<Diagnostic>(ModuleOp)> invariant) {
  std::optional<Diagnostic> violation =
      FaultLocalizer(runner).findFirstFailure(steps, [&](ModuleOp module) {
        return invariant(module).value_or(Diagnostic());
      });
  if (!violation || invariant(steps.front().input))
    return std::nullopt;
  return violation;
}

static std::optional<Diagnostic>
checkTargetInvariants(const LoweringTrace &trace, const TestConfig &config,
                      PipelineRunner &runner) {
  auto check = [&](ArrayRef<StepResult> steps, machine::FloatRules rules) {
    return findNewViolation(steps, runner, [&](ModuleOp module) {
      return trace.executor->checkInvariants(module, rules);
    });
  };
  std::optional<Diagnostic> violation =
      checkConversionIsComplete(trace, config, runner);
  if (!violation)
    violation = check(trace.steps, machine::FloatRules::Relaxed);
  if (!violation && config.strictFp)
    violation = check(trace.getStepsThroughLastUnderTest(),
                      machine::FloatRules::Strict);
  return violation;
}

std::optional<Diagnostic> checkInvariants(const CheckRequest &request,
                                          const LoweringTrace &trace,
                                          PipelineRunner &runner,
                                          Toolchain &toolchain) {
  if (trace.executor)
    if (std::optional<Diagnostic> violation =
            checkTargetInvariants(trace, request.testCase.config, runner))
      return violation;
  if (!request.options.runExpensiveChecks)
    return std::nullopt;
  return findNewViolation(
      trace.getStepsThroughLastUnderTest(), runner, [&](ModuleOp module) {
        WorkerStatus &status = toolchain.getStatus();
        status.setPhase(WorkerStatus::Phase::Compiling,
                        {"printing and parsing"});
        std::optional<Diagnostic> violation = checkRoundTrip(module);
        status.setPhase(WorkerStatus::Phase::Checking);
        return violation;
      });
}

/// Also searches nested modules, since a conversion may move a function there.
static SymbolOpInterface findDefinition(Operation *symbolTable,
                                        StringRef name) {
  for (auto symbol : symbolTable->getRegion(0).getOps<SymbolOpInterface>())
    if (symbol.getNameAttr() == name && !symbol.isDeclaration())
      return symbol;
  for (Operation &nested : symbolTable->getRegion(0).getOps())
    if (nested.hasTrait<OpTrait::SymbolTable>() &&
        !isa<gpu::GPUModuleOp>(nested))
      if (SymbolOpInterface symbol = findDefinition(&nested, name))
        return symbol;
  return nullptr;
}

std::optional<Diagnostic> checkPublicSymbols(const LoweringTrace &trace,
                                             StringRef entry,
                                             PipelineRunner &runner) {
  ArrayRef<StepResult> steps = trace.getStepsThroughLastUnderTest();
  if (steps.empty())
    return std::nullopt;
  for (auto symbol :
       ModuleOp(steps.front().input).getOps<SymbolOpInterface>()) {
    bool isFunction = isa<func::FuncOp>(*symbol);
    bool isChecked = isFunction ? entry.empty() || symbol.getName() == entry
                                : isa<memref::GlobalOp>(*symbol);
    if (!isChecked || !symbol.isPublic() || symbol.isDeclaration() ||
        findDefinition(steps.back().output, symbol.getName()))
      continue;
    // A symbol may be removed after some pass has made it private.
    bool wasMadePrivate = false;
    std::optional<Diagnostic> deletion =
        FaultLocalizer(runner).findFirstFailure(steps, [&](ModuleOp module) {
          if (SymbolOpInterface definition =
                  findDefinition(module, symbol.getName())) {
            wasMadePrivate |= !definition.isPublic();
            return Diagnostic();
          }
          return makeInvalidIR(
              FailureKind::DeletedSymbol,
              llvm::formatv("the public {0} @{1} is missing from the output",
                            isFunction ? "function" : "global",
                            symbol.getName()));
        });
    if (!wasMadePrivate)
      return deletion;
  }
  return std::nullopt;
}

std::optional<Diagnostic> checkKernelLimits(const LoweringTrace &trace,
                                            PipelineRunner &runner) {
  const GpuExecutor *executor = trace.executor->asGpuExecutor();
  if (!executor)
    return std::nullopt;
  auto reversedSteps = llvm::reverse(trace.steps);
  auto lastWithKernels =
      llvm::find_if(reversedSteps, [](const StepResult &result) {
        return lowering::findOp(ModuleOp(result.input).getOperation(),
                                llvm::IsaPred<gpu::GPUFuncOp>);
      });
  std::optional<Fault> fault =
      lastWithKernels == reversedSteps.end()
          ? std::nullopt
          : executor->checkKernelLimits(lastWithKernels->input);
  if (!fault)
    return std::nullopt;
  FaultLocalizer localizer(runner);
  localizer.findFirstFailure(trace.steps, [&](ModuleOp module) {
    return Diagnostic{executor->checkKernelLimits(module) ? Verdict::InvalidIR
                                                          : Verdict::Pass};
  });
  return Diagnostic{Verdict::InvalidIR, fault->kind, fault->message,
                    localizer.getSuspects()};
}

} // namespace redcheck::harness
