#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace redcheck::shrinker {

/// Returns region `index` of a branch or a loop, or the body of a callee.
static Region *findRegionToInline(Operation *op, unsigned index) {
  if (auto call = dyn_cast<func::CallOp>(op); call && index == 0)
    return &SymbolTable::lookupNearestSymbolFrom(op, call.getCalleeAttr())
                ->getRegion(0);
  if (index < op->getNumRegions() &&
      isa<scf::ForOp, scf::ParallelOp, scf::IfOp, scf::ExecuteRegionOp,
          affine::AffineForOp, affine::AffineIfOp>(op))
    return &op->getRegion(index);
  return nullptr;
}

/// Returns the induction variable values of the first iteration of `op`.
static SmallVector<Value> buildLowerBounds(OpBuilder &builder, Operation *op) {
  if (auto affineLoop = dyn_cast<affine::AffineForOp>(op))
    return {lowerAffineLowerBound(affineLoop, builder)};
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    return llvm::map_to_vector(*loop.getLoopLowerBounds(), llvm::CastTo<Value>);
  return {};
}

/// Clones the only block of `region`, and returns the operands of its
/// terminator.
static SmallVector<Value> cloneBody(OpBuilder &builder, Region &region,
                                    ValueRange arguments, IRMapping &mapping) {
  mapping.map(region.getArguments(), arguments);
  for (Operation &op : region.front().without_terminator())
    builder.clone(op, mapping);
  return llvm::map_to_vector(
      region.front().getTerminator()->getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
}

static bool inlineRegion(ShrinkCandidate &, Operation *op, unsigned variant) {
  Region *region = findRegionToInline(op, variant);
  if (!region || !region->hasOneBlock() ||
      region->isAncestor(op->getParentRegion()))
    return false;
  OpBuilder builder(op);
  SmallVector<Value> arguments = buildLowerBounds(builder, op);
  llvm::append_range(arguments,
                     op->getOperands().take_back(region->getNumArguments() -
                                                 arguments.size()));
  IRMapping mapping;
  SmallVector<Value> results = cloneBody(builder, *region, arguments, mapping);
  if (auto parallel = dyn_cast<scf::ParallelOp>(op))
    for (auto [result, init, combiner] :
         llvm::zip(results, parallel.getInitVals(),
                   region->front().getTerminator()->getRegions()))
      result = cloneBody(builder, combiner, {init, result}, mapping).front();
  replaceAndErase(op, results);
  return true;
}

/// Replaces a call or a branch by its body, and a loop by its first iteration.
bool inlineRegions(Shrinker &shrinker) {
  return applyEdit(shrinker, inlineRegion);
}

} // namespace redcheck::shrinker
