#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace redcheck::shrinker {

/// Creates a copy of `op` with `resultTypes`, and moves the regions of `op`
/// into it, except for the one at `droppedRegion`.
static Operation *rebuildOp(Operation *op, TypeRange resultTypes,
                            unsigned droppedRegion = UINT_MAX) {
  Operation *copy = OpBuilder(op).insert(Operation::create(
      op->getLoc(), op->getName(), resultTypes, op->getOperands(),
      op->getDiscardableAttrDictionary(), op->getPropertiesStorage(), {},
      op->getNumRegions() - (droppedRegion != UINT_MAX)));
  for (auto [index, region] : llvm::enumerate(copy->getRegions()))
    region.takeBody(op->getRegion(index + (index >= droppedRegion)));
  return copy;
}

/// Replaces result `index` of `loop` by its init value.
static void removeLoopResult(Operation *loop, unsigned index) {
  Value init = loop->getOperands().take_back(loop->getNumResults())[index];
  Block &body = loop->getRegion(0).front();
  Operation *terminator = body.getTerminator();
  terminator->eraseOperand(index);
  if (auto parallel = dyn_cast<scf::ParallelOp>(loop)) {
    parallel.getInitValsMutable().erase(index);
    rebuildOp(terminator, {}, index);
    terminator->erase();
  } else {
    auto affineLoop = dyn_cast<affine::AffineForOp>(loop);
    (affineLoop ? affineLoop.getInitsMutable()
                : cast<scf::ForOp>(loop).getInitArgsMutable())
        .erase(index);
    body.getArgument(index + 1).replaceAllUsesWith(init);
    body.eraseArgument(index + 1);
  }
  SmallVector<Type> types(loop->getResultTypes());
  types.erase(types.begin() + index);
  SmallVector<Value> results(rebuildOp(loop, types)->getResults());
  results.insert(results.begin() + index, init);
  replaceAndErase(loop, results);
}

static bool removeResult(ShrinkCandidate &candidate, Operation *op,
                         unsigned index) {
  if (func::FuncOp function = candidate.asUncalledFunction(op);
      function && index < function.getNumResults()) {
    function.walk(
        [&](func::ReturnOp returnOp) { returnOp->eraseOperand(index); });
    return succeeded(function.eraseResult(index));
  }
  if (!isa<scf::ForOp, scf::ParallelOp, affine::AffineForOp>(op) ||
      index >= op->getNumResults())
    return false;
  removeLoopResult(op, index);
  return true;
}

/// Removes results of functions and of loops.
bool removeResults(Shrinker &shrinker) {
  return applyEdit(shrinker, removeResult);
}

} // namespace redcheck::shrinker
