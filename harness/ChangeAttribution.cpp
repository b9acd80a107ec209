#include "harness/ChangeAttribution.h"

#include "lowering/Folding.h"
#include "lowering/IRFingerprint.h"

namespace redcheck::harness {

bool ChangeAttribution::isMoreThanFolding(
    llvm::ArrayRef<lowering::Pipeline::Pass> passes, mlir::ModuleOp before,
    mlir::ModuleOp after) {
  if (lowering::areEquivalent(before, after))
    return false;
  if (countFolds || llvm::any_of(passes, lowering::isCleanupPass) ||
      lowering::IRFingerprint(before).hasAddedOps(
          lowering::IRFingerprint(after)))
    return true;
  PipelineStep fold = makeSinglePassStep(lowering::kFoldPassName, false);
  mlir::ModuleOp foldedBefore = runner.runStep(fold, before);
  if (foldedBefore && lowering::areEquivalent(foldedBefore, after))
    return false;
  mlir::ModuleOp foldedAfter = runner.runStep(fold, after);
  return !foldedBefore || !foldedAfter ||
         !lowering::areEquivalent(foldedBefore, foldedAfter);
}

/// True if ops named `anchors` are nested in that order directly below `root`.
static bool hasAnchor(mlir::Operation *root,
                      llvm::ArrayRef<std::string> anchors) {
  if (anchors.empty())
    return true;
  for (mlir::Region &region : root->getRegions())
    for (mlir::Operation &op : region.getOps())
      if ((anchors.front() == "any" ||
           anchors.front() == op.getName().getStringRef()) &&
          hasAnchor(&op, anchors.drop_front()))
        return true;
  return false;
}

bool ChangeAttribution::attributeToStep(const PipelineStep &step,
                                        mlir::ModuleOp input,
                                        mlir::ModuleOp output) {
  if (!output)
    return false;
  llvm::ArrayRef<lowering::Pipeline::Pass> passes = step.pipeline.getPasses();
  bool isChanged = isMoreThanFolding(passes, input, output);
  if (passes.size() == 1 &&
      (isChanged || hasAnchor(input, passes.front().anchors)))
    passChanges[passes.front().name] |= isChanged;
  return isChanged;
}

/// Rebuilds the IR before and after one pass of `step`, and returns whether the
/// difference is more than folding.
bool ChangeAttribution::rerunAndCompare(const PipelineStep &step,
                                        size_t passIndex, mlir::ModuleOp input,
                                        const lowering::CompileResult &result) {
  llvm::ArrayRef<lowering::Pipeline::Pass> passes = step.pipeline.getPasses();
  auto runPasses = [&](llvm::ArrayRef<lowering::Pipeline::Pass> subset,
                       mlir::ModuleOp module) {
    return runner.runStep({step.stage, lowering::Pipeline(subset), true},
                          module);
  };
  auto hadNoEffect = [&](const lowering::Pipeline::Pass &pass) {
    auto effect = result.passEffects.find(pass.name);
    return effect != result.passEffects.end() &&
           effect->second == lowering::PassEffect::None;
  };
  auto earlierPasses = passes.take_front(passIndex);
  mlir::ModuleOp before = llvm::all_of(earlierPasses, hadNoEffect)
                              ? input
                              : runPasses(earlierPasses, input);
  if (!before)
    return true;
  mlir::ModuleOp after = passIndex + 1 == passes.size()
                             ? *result.module
                             : runPasses(passes[passIndex], before);
  return !after || isMoreThanFolding(passes[passIndex], before, after);
}

bool ChangeAttribution::attributeToPasses(
    const PipelineStep &step, mlir::ModuleOp input,
    const lowering::CompileResult &result) {
  bool isAnyChanged = false;
  for (auto [index, pass] : llvm::enumerate(step.pipeline.getPasses())) {
    auto effect = result.passEffects.find(pass.name);
    if (effect == result.passEffects.end())
      continue;
    bool isChanged = effect->second != lowering::PassEffect::None;
    if (effect->second == lowering::PassEffect::ModifiesOrErasesOps &&
        result.module && !countFolds && !lowering::isCleanupPass(pass))
      isChanged = rerunAndCompare(step, index, input, result);
    passChanges[pass.name] |= isChanged;
    isAnyChanged |= isChanged;
  }
  return isAnyChanged && result.module &&
         !lowering::areEquivalent(input, *result.module);
}

} // namespace redcheck::harness
