#include "triage/FailureSignature.h"

#include "lowering/Context.h"
#include "lowering/passes/IRUtils.h"
#include "shrinker/ProgramTraits.h"
#include "testcase/ConfigOptions.h"
#include "triage/LoopHeaders.h"
#include "triage/SameFailure.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace redcheck::triage {

/// In each row, a minimal program with the first trait often has the second by
/// accident. The rows apply in order.
static constexpr auto kImpliedTraits =
    std::to_array<std::pair<const char *, const char *>>({
        {"view", "dynamic-shape"},
        {"view", "layout"},
        {"view", "store"},
        {"empty-range", "store"},
        {"affine.if", "store"},
        {"scf-branch", "store"},
        {"func.call", "store"},
        {"scaled-index", "store"},
        {"affine-division", "store"},
        {"semi-affine-expression", "store"},
        {"vector-access", "store"},
        {"memref.atomic_rmw", "store"},
        {"variable-bound", "dynamic-shape"},
        {"variable-bound", "nonzero-lower-bound"},
        {"scaled-index", "nonzero-lower-bound"},
        {"outer-loop-bound", "variable-bound"},
        {"reversed-range", "empty-range"},
        {"non-dividing-step", "single-iteration"},
        {"integer-induction-variable", "i8"},
        {"integer-induction-variable", "i16"},
        {"integer-induction-variable", "i64"},
        {"integer-induction-variable", "conversion"},
        {"semi-affine-expression", "affine-division"},
        {"semi-affine-expression", "scaled-index"},
        {"affine-division", "scaled-index"},
    });

static constexpr auto kLoopShapeTraits =
    std::to_array<std::pair<LoopShapes, const char *>>({
        {kEmptyLoop, "empty-range"},
        {kReversedLoop, "reversed-range"},
        {kSingleIteration, "single-iteration"},
        {kManyIterations, "many-iterations"},
        {kUnevenStep, "non-dividing-step"},
    });

static std::string getSymptomTrait(const Diagnostic &failure) {
  std::string causeKey = getCauseKey(failure);
  if (failure.verdict == Verdict::Crash &&
      (!failure.crashSignature.empty() || causeKey.empty()))
    return "crash";
  if (failure.verdict == Verdict::InvalidIR &&
      failure.kind != FailureKind::VerifierError)
    return "invariant: " + causeKey;
  if (!causeKey.empty())
    return "diagnostic: " + causeKey;
  if (!failure.race.empty())
    return "data-race";
  switch (failure.kind) {
  // Whether a wrong subscript is out of bounds depends on the buffer sizes.
  case FailureKind::OutOfBounds:
  case FailureKind::WrongResult:
    return "wrong-result";
  case FailureKind::UndefinedBehaviour:
    return "undefined-behaviour";
  default:
    return "no-result";
  }
}

/// If the pass changed only loop headers, the bodies merely make that visible,
/// so their traits are left out.
static FailureSignature collectRelevantTraits(ModuleOp module,
                                              StringRef output) {
  lowering::OwnedModule after =
      lowering::tryParseModule(output, *module.getContext());
  return after && differOnlyInLoopHeaders(module, *after)
             ? shrinker::collectLoopHeaderTraits(module)
             : shrinker::collectProgramTraits(module);
}

static void addConfigTraits(const TestConfig &config,
                            FailureSignature &traits) {
  for (const lowering::Pipeline::Pass &pass : config.pipeline.getPasses())
    for (StringRef option : pass.splitOptions()) {
      // The sizes and factors that remain after shrinking are arbitrary.
      auto [name, value] = option.split('=');
      if (value.empty() || value == "true" || value == "1")
        traits.insert("option " + name.str());
      else if (!llvm::isDigit(value.front()))
        traits.insert("option " + option.str());
    }
  for (const ConfigOption &option : getConfigOptions())
    if (!option.trait.empty() && !option.isDefault(config))
      traits.emplace(option.trait);
}

FailureSignature computeSignature(const Failure &failure,
                                  MLIRContext &context) {
  const Diagnostic &diagnostic = failure.result.diagnostic;
  lowering::OwnedModule module =
      cantFail(lowering::parseModule(failure.reproducer->source, "", context));
  FailureSignature traits = collectRelevantTraits(*module, failure.output);
  for (auto [shape, trait] : kLoopShapeTraits)
    if (diagnostic.loopShapes & shape)
      traits.insert(trait);
  // Which other ops a pass adds depends on details of the program.
  for (const std::string &opName : failure.result.addedOps)
    if (opName.starts_with("arith.") || opName.starts_with("math."))
      traits.insert("adds " + opName);
  for (auto [trait, impliedTrait] : kImpliedTraits)
    if (traits.contains(trait))
      traits.erase(impliedTrait);
  // A verifier error identifies a bug better than the structure of the program
  // does, except for the dominance error that any misplaced op causes.
  if (diagnostic.verdict == Verdict::InvalidIR &&
      !StringRef(diagnostic.externalMessage).contains("dominate"))
    std::erase_if(traits, [](StringRef trait) {
      return trait == "arith.ori" ||
             !(trait.starts_with("arith.") || trait == "index-iter-arg");
    });
  // If a loop has results, a store is only one way to observe them.
  if (lowering::findOp(module->getOperation(), [](Operation *op) {
        return op->getNumRegions() && op->getNumResults();
      }))
    traits.erase("store");
  traits.insert(getSymptomTrait(diagnostic));
  addConfigTraits(failure.reproducer->config, traits);
  return traits;
}

} // namespace redcheck::triage
