#include "lowering/passes/Accesses.h"
#include "lowering/passes/ReductionChain.h"
#include "lowering/passes/schedule/LoopTransforms.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace redcheck::lowering::schedule {
namespace {

/// Builds the unrolled body of a loop, with one copy of the body for each of
/// `factor` consecutive iterations.
class UnrolledBodyBuilder {
public:
  UnrolledBodyBuilder(Builder &b, Loop loop, int64_t factor, bool shouldJam)
      : b(b), loop(loop), copyMappings(factor), shouldJam(shouldJam) {}

  /// Builds the copies, the first of which has the induction variable
  /// `firstIndex`. Returns the values that the last copy yields.
  FailureOr<SmallVector<Value>> buildCopies(Value firstIndex) {
    Block &body = *loop.getBody();
    Block::iterator tail = skipFusibleLoops(body);
    if (tail != body.begin() && !loop->hasAttr(kIndependentAttrName))
      return emitLoopError(loop)
             << "cannot be jammed: it may have a loop-carried "
                "memory dependence";

    // An iter_arg that is used before the previous copy has yielded it must be
    // a reduction, so that each copy can use a separate accumulator.
    SmallVector<std::optional<ReductionChain>> chains;
    for (BlockArgument iterArg : loop.getRegionIterArgs()) {
      bool isUsedBeforeTail =
          llvm::any_of(iterArg.getUsers(), [&](Operation *user) {
            return body.findAncestorOpInBlock(*user)->isBeforeInBlock(&*tail);
          });
      std::optional<ReductionChain> &chain = chains.emplace_back(
          isUsedBeforeTail ? ReductionChain::matchChain(iterArg)
                           : std::nullopt);
      if (isUsedBeforeTail && !chain)
        return emitLoopError(loop)
               << "cannot be jammed: an iter_arg is not a reduction";
      if (chain)
        chain->dropPoisonFlags();
    }
    SmallVector<Value> currentValues(loop.getInits());
    for (auto [copyIndex, mapping] : llvm::enumerate(copyMappings)) {
      AffineExpr inductionVariable =
          b.getAffineDimExpr(0) + int64_t(copyIndex) * loop.getStepAsInt();
      mapping.map(loop.getInductionVar(),
                  b.createOrFold<affine::AffineApplyOp>(
                      AffineMap::get(1, 0, inductionVariable), firstIndex));
      for (auto [chain, init] : llvm::zip_equal(chains, currentValues))
        if (chain)
          mapping.map(
              chain->iterArg,
              copyIndex ? arith::ConstantOp::create(
                              b, getIdentityAttr(*chain->kind, init.getType()))
                        : init);
    }

    cloneInterleaved({body.begin(), tail});
    for (auto [copyIndex, mapping] : llvm::enumerate(copyMappings)) {
      for (auto [chain, iterArg, currentValue] :
           llvm::zip_equal(chains, loop.getRegionIterArgs(), currentValues))
        if (!chain)
          mapping.map(iterArg, currentValue);
      for (Operation &op : llvm::make_range(tail, std::prev(body.end())))
        b.clone(op, mapping);
      for (auto [chain, yielded, currentValue] :
           llvm::zip_equal(chains, loop.getYieldedValues(), currentValues)) {
        Value next = mapping.lookupOrDefault(yielded);
        currentValue = chain && copyIndex
                           ? buildCombine(b, *chain->kind, currentValue, next)
                           : next;
      }
    }
    return currentValues;
  }

private:
  /// Returns true if `op` is a loop whose copies are to be fused, which
  /// requires that it has the same bounds in every copy.
  bool isFusibleLoop(Operation &op) const {
    auto inner = dyn_cast<Loop>(op);
    return shouldJam && inner &&
           llvm::all_of(inner.getControlOperands(), [&](Value bound) {
             return !isDefinedInside(bound, loop) ||
                    (bound != Loop(loop).getInductionVar() &&
                     affine::isAffineForInductionVar(bound));
           });
  }

  Block::iterator skipFusibleLoops(Block &block) const {
    Block::iterator position = block.begin();
    for (Operation &op : block)
      if (isFusibleLoop(op))
        position = std::next(op.getIterator());
    return position;
  }

  /// Clones each of `ops` once per copy, but builds a single fused loop for
  /// each fusible loop.
  void cloneInterleaved(llvm::iterator_range<Block::iterator> ops) {
    for (Operation &op : ops)
      if (isFusibleLoop(op))
        fuseCopies(cast<Loop>(op));
      else
        for (IRMapping &mapping : copyMappings)
          b.clone(op, mapping);
  }

  SmallVector<Value> lookupInAllCopies(ValueRange values) const {
    SmallVector<Value> mappedValues;
    for (const IRMapping &mapping : copyMappings)
      for (Value value : values)
        mappedValues.push_back(mapping.lookupOrDefault(value));
    return mappedValues;
  }

  void fuseCopies(Loop inner) {
    Loop fusedLoop = buildLoopLike(
        b, inner, lookupInAllCopies(inner.getInits()), [&](Value bound) {
          return copyMappings.front().lookupOrDefault(bound);
        });
    size_t resultCount = inner.getNumResults();
    for (auto [copyIndex, mapping] : llvm::enumerate(copyMappings)) {
      mapping.map(inner.getInductionVar(), fusedLoop.getInductionVar());
      mapping.map(inner.getRegionIterArgs(),
                  fusedLoop.getRegionIterArgs().slice(copyIndex * resultCount,
                                                      resultCount));
      mapping.map(
          inner.getResults(),
          fusedLoop.getResults().slice(copyIndex * resultCount, resultCount));
    }
    b.setInsertionPointToStart(fusedLoop.getBody());
    cloneInterleaved(inner.getBody()->without_terminator());
    fusedLoop.getBody()->getTerminator()->setOperands(
        lookupInAllCopies(inner.getYieldedValues()));
    b.setInsertionPointAfter(fusedLoop);
  }

  Builder &b;
  Loop loop;
  SmallVector<IRMapping> copyMappings;
  bool shouldJam;
};

} // namespace

/// Returns the condition under which the tile that `pointLoop` iterates over
/// has `factor` iterations.
static IntegerSet getFullTileCondition(Loop pointLoop, int64_t factor) {
  AffineMap upperBoundMap = pointLoop.getUpperBoundMap();
  AffineExpr lastIndex = getAffineDimExpr(0, pointLoop.getContext()) +
                         (factor - 1) * pointLoop.getStepAsInt();
  auto constraints = llvm::map_to_vector(
      upperBoundMap.getResults().drop_front(),
      [&](AffineExpr upperBound) { return upperBound - lastIndex - 1; });
  return IntegerSet::get(upperBoundMap.getNumDims(),
                         upperBoundMap.getNumSymbols(), constraints,
                         SmallVector<bool>(constraints.size(), false));
}

LogicalResult unrollLoop(Loop loop, int64_t factor, bool shouldJam) {
  Loop outerLoop = tileLoop(loop, factor);
  Builder b(loop.getLoc(), loop);
  affine::AffineIfOp fullTileIf;
  if (loop.getUpperBoundMap().getNumResults() > 1) {
    fullTileIf = affine::AffineIfOp::create(
        b, loop.getResultTypes(), getFullTileCondition(loop, factor),
        loop.getUpperBoundOperands(), /*withElseRegion=*/true);
    for (Block *branch : {fullTileIf.getThenBlock(), fullTileIf.getElseBlock()})
      branch->clear();
    b.setInsertionPointToStart(fullTileIf.getThenBlock());
  }
  FailureOr<SmallVector<Value>> results =
      UnrolledBodyBuilder(b, loop, factor, shouldJam)
          .buildCopies(outerLoop.getInductionVar());
  if (failed(results))
    return failure();
  loop.replaceAllUsesWith(fullTileIf ? ValueRange(fullTileIf.getResults())
                                     : ValueRange(*results));
  if (!fullTileIf) {
    loop.erase();
    return success();
  }
  affine::AffineYieldOp::create(b, *results);
  b.setInsertionPointToStart(fullTileIf.getElseBlock());
  loop->moveBefore(affine::AffineYieldOp::create(b, loop.getResults()));
  loop->removeAttr(kLoopNameAttrName);
  loop->removeAttr(kParallelAttrName);
  return success();
}

} // namespace redcheck::lowering::schedule
