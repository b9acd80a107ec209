#include "harness/ReferenceCache.h"

#include "generator/SignatureInputs.h"
#include "harness/inputs/InputPlanner.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::harness {

using machine::FloatRules;

machine::RunOptions ReferenceCache::makeRunOptions(unsigned subgroupSize,
                                                   FloatRules rules,
                                                   unsigned callCount) const {
  return {.floatRules = rules,
          .detectsRaces = rules != FloatRules::Untracked,
          .subgroupSize = subgroupSize,
          .stepLimit = stepLimit,
          .callCount = callCount};
}

const Outcome &ReferenceCache::storeOutcome(const FunctionUnderTest &function,
                                            const OutcomeKey &key,
                                            Outcome outcome) {
  // A pass may change the globals that no caller can read.
  for (const GlobalVariable &global : function.signature.globals)
    if (!global.isObservable)
      outcome.globals.erase(global.name);
  return outcomes[key] = std::move(outcome);
}

FunctionUnderTest
ReferenceCache::prepareFunction(const std::string &name,
                                const TestCase &testCase, unsigned subgroupSize,
                                llvm::function_ref<InputHints()> getHints) {
  llvm::Expected<const oracle::Executable &> executable =
      interpreter.getFunction(name);
  if (!executable)
    return {.signature = {.name = name},
            .unsupportedReason = toString(executable.takeError())};
  FunctionUnderTest function{.signature = executable->getSignature(),
                             .inputs = testCase.inputs,
                             .dependsOnSubgroupSize =
                                 executable->dependsOnSubgroupSize(),
                             .hasLoops = executable->getLoopCount() > 0};
  function.signature.name = name;
  for (const InputSet &inputs : function.inputs)
    if (std::optional<std::string> errorMessage =
            function.signature.validateInputs(inputs))
      function.unsupportedReason = *errorMessage;
  if (!function.inputs.empty())
    return function;

  InputPlan plan = planInputs(
      [&](const InputSet &inputs, uint64_t maxSteps) {
        machine::RunOptions options =
            makeRunOptions(subgroupSize, FloatRules::Relaxed);
        options.stepLimit = std::min(stepLimit, maxSteps);
        return interpreter.run(function.signature, inputs, options);
      },
      {function.signature.parameters, executable->getLoopCount(), getHints(),
       testCase.inputSeed, testCase.inputSetCount, testCase.config.aliasArgs});
  if (!testCase.inputSetCount)
    function.primarySetCount = plan.primarySetCount;
  for (auto [index, input] : llvm::enumerate(plan.sets)) {
    function.inputs.push_back(std::move(input.inputs));
    storeOutcome(function,
                 {name, index,
                  function.dependsOnSubgroupSize ? subgroupSize : 0,
                  FloatRules::Relaxed, 1},
                 std::move(input.outcome));
  }
  if (function.inputs.empty())
    function.unsupportedReason =
        llvm::formatv("its arguments exceed the limit of {0} MiB",
                      generator::kMaxInputBytes >> 20);
  return function;
}

static bool isPublicDefinition(mlir::func::FuncOp function) {
  return function.isPublic() && !function.isExternal();
}

std::vector<FunctionUnderTest>
ReferenceCache::collectFunctions(const TestCase &testCase,
                                 unsigned subgroupSize,
                                 llvm::function_ref<InputHints()> getHints) {
  if (!testCase.entry.empty())
    return {prepareFunction(testCase.entry, testCase, subgroupSize, getHints)};
  std::vector<FunctionUnderTest> functions;
  for (auto function : module.getOps<mlir::func::FuncOp>())
    if (isPublicDefinition(function))
      functions.push_back(prepareFunction(function.getName().str(), testCase,
                                          subgroupSize, getHints));
  for (auto nested : module.getOps<mlir::ModuleOp>())
    nested.walk([&](mlir::func::FuncOp function) {
      if (!isPublicDefinition(function) ||
          !isa<mlir::ModuleOp>(function->getParentOp()))
        return;
      std::string name = llvm::formatv(
          "{0}::@{1}", nested.getName().value_or("module"), function.getName());
      functions.push_back(
          {.signature = {.name = name},
           .unsupportedReason =
               "a function in a nested module is not called; move that module "
               "to a separate file or '// -----' split"});
    });
  return functions;
}

const Outcome &ReferenceCache::getOutcome(const FunctionUnderTest &function,
                                          size_t inputSetIndex,
                                          unsigned subgroupSize,
                                          FloatRules rules,
                                          unsigned callCount) {
  OutcomeKey key{function.signature.name, inputSetIndex,
                 function.dependsOnSubgroupSize ? subgroupSize : 0, rules,
                 callCount};
  if (auto cached = outcomes.find(key); cached != outcomes.end())
    return cached->second;
  return storeOutcome(
      function, key,
      interpreter.run(function.signature, function.inputs[inputSetIndex],
                      makeRunOptions(subgroupSize, rules, callCount)));
}

bool ReferenceCache::fitsNarrowIndex(const FunctionUnderTest &function,
                                     size_t inputSetIndex,
                                     unsigned subgroupSize) {
  return !InterpretedModule(module, {.requireNarrowIndex = true})
              .run(function.signature, function.inputs[inputSetIndex],
                   {.subgroupSize = subgroupSize})
              .fault;
}

std::optional<Diagnostic> checkReferenceValidity(const Outcome &outcome) {
  const std::optional<Fault> &fault = outcome.fault;
  const std::string &race = outcome.statistics.race;
  if (fault && fault->kind == FailureKind::ResourceLimit)
    return makeInconclusive(fault->message, fault->kind);
  if (fault && !isUndefinedBehaviour(fault->kind))
    return makeUnsupported(fault->message);
  if (!fault && race.empty())
    return std::nullopt;
  return makeInconclusive("the input is ill-defined: " +
                          (race.empty() ? fault->message : race));
}

} // namespace redcheck::harness
