#include "lowering/passes/Accesses.h"
#include "lowering/passes/ReductionChain.h"
#include "lowering/passes/Speculation.h"
#include "lowering/passes/schedule/LoopTransforms.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace redcheck::lowering::schedule {
namespace {

/// An iter_arg of the innermost loop. Each enclosing loop from level
/// `startLevel` inwards only forwards the value to the next loop and yields
/// that loop's result.
struct CarriedValue {
  BlockArgument iterArg;
  unsigned startLevel;
  Value init;
  Value result;
};

/// Permutes a nest by distributing it into three nests: a prologue with the ops
/// before the inner loops, the permuted loops, and an epilogue with the ops
/// after the inner loops. Values are passed between the nests in scratch
/// buffers, which have one element per iteration.
class NestPermuter {
public:
  NestPermuter(ArrayRef<Loop> nest, ArrayRef<Loop> order)
      : nest(nest), order(order), innermostLevel(nest.size() - 1),
        b(nest.front()->getLoc(), nest.front()) {}

  LogicalResult permuteNest() {
    for (BlockArgument iterArg : nest.back().getRegionIterArgs())
      carriedValues.push_back(traceCarriedValue(iterArg));
    if (failed(checkOrder()) || failed(checkBounds()) ||
        failed(checkDistribution()))
      return failure();
    buildPermutedNest();
    buildEpilogue(0, resultMapping);
    for (Value buffer : llvm::make_second_range(scratchBuffers))
      memref::DeallocOp::create(b, buffer);
    b.setInsertionPoint(permutedRoot);
    buildPrologue(0, IRMapping());
    if (hasFailed)
      return failure();
    for (Value result : nest.front().getResults())
      result.replaceAllUsesWith(resultMapping.lookup(result));
    nest.front().erase();
    return success();
  }

private:
  auto getPrologueOps(unsigned level) {
    return llvm::make_range(nest[level].getBody()->begin(),
                            nest[level + 1]->getIterator());
  }
  auto getEpilogueOps(unsigned level) {
    return llvm::make_range(std::next(nest[level + 1]->getIterator()),
                            std::prev(nest[level].getBody()->end()));
  }

  CarriedValue traceCarriedValue(BlockArgument iterArg) {
    CarriedValue carriedValue{iterArg, innermostLevel};
    for (BlockArgument currentArg = iterArg;; --carriedValue.startLevel) {
      forwardedIterArgs.insert(currentArg);
      Loop loop = nest[carriedValue.startLevel];
      carriedValue.init = loop.getInits()[currentArg.getArgNumber() - 1];
      carriedValue.result = loop.getResult(currentArg.getArgNumber() - 1);
      currentArg = dyn_cast<BlockArgument>(carriedValue.init);
      if (carriedValue.startLevel == 0 || !currentArg ||
          currentArg.getOwner() != loop->getBlock() ||
          currentArg.getArgNumber() == 0 || !currentArg.hasOneUse() ||
          !carriedValue.result.hasOneUse() ||
          nest[carriedValue.startLevel - 1]
                  .getYieldedValues()[currentArg.getArgNumber() - 1] !=
              carriedValue.result)
        return carriedValue;
    }
  }

  /// Among the loops that satisfy `predicate`, returns the first that the
  /// permutation moves inside a later one, or null.
  Loop findLoopMovedInwards(function_ref<bool(Loop)> predicate) const {
    for (auto [oldLoop, newLoop] :
         llvm::zip_equal(llvm::filter_to_vector(nest, predicate),
                         llvm::filter_to_vector(order, predicate)))
      if (oldLoop != newLoop)
        return oldLoop;
    return nullptr;
  }

  LogicalResult checkOrder() {
    if (Loop loop = findLoopMovedInwards([](Loop candidate) {
          return !candidate->hasAttr(kIndependentAttrName);
        }))
      return emitLoopError(loop)
             << "cannot be moved inwards: it may have a loop-carried "
                "memory dependence";
    for (const CarriedValue &carriedValue : carriedValues) {
      Loop loop = findLoopMovedInwards([&](Loop candidate) {
        return nest[carriedValue.startLevel]->isAncestor(candidate);
      });
      std::optional<ReductionChain> chain =
          loop ? ReductionChain::matchChain(carriedValue.iterArg)
               : std::nullopt;
      if (loop && !chain)
        return emitLoopError(loop)
               << "cannot be moved inwards: an iter_arg is not a "
                  "reduction";
      if (chain)
        chain->dropPoisonFlags();
    }
    return success();
  }

  /// After the permutation, the bounds of a loop may be evaluated even if a
  /// loop that originally enclosed it has no iterations.
  LogicalResult checkBounds() {
    bool isReached = true;
    for (Loop loop : nest) {
      if (!isReached && !hasDefinedBounds(loop))
        return emitLoopError(loop)
               << "cannot be permuted: its bounds may be "
                  "undefined when an outer loop has no iterations";
      isReached &= isKnownNonEmptyLoop(loop);
    }
    return success();
  }

  /// Returns true if `use` will be in the epilogue nest.
  bool isEpilogueUse(OpOperand &use) {
    Operation *user = use.getOwner();
    for (unsigned level : llvm::seq(innermostLevel)) {
      Loop inner = nest[level + 1];
      if (user == inner) {
        unsigned index = use.getOperandNumber() - inner.getNumControlOperands();
        return index < inner.getNumResults() &&
               !forwardedIterArgs.contains(inner.getRegionIterArgs()[index]);
      }
      if (!inner->isAncestor(user))
        return inner->isBeforeInBlock(
            nest[level].getBody()->findAncestorOpInBlock(*user));
    }
    return false;
  }

  LogicalResult checkDistribution() {
    Loop dependentLoop;
    for (unsigned level : llvm::seq(innermostLevel)) {
      Loop loop = nest[level];
      for (BlockArgument iterArg : loop.getRegionIterArgs())
        if (!forwardedIterArgs.contains(iterArg) &&
            !llvm::all_of(iterArg.getUses(),
                          [&](OpOperand &use) { return isEpilogueUse(use); }))
          return emitLoopError(loop)
                 << "cannot be permuted: an iter_arg is used before the "
                    "end of an inner loop";
      dependentLoop = dependentLoop || loop->hasAttr(kIndependentAttrName)
                          ? dependentLoop
                          : loop;
      for (Operation &op : loop.getBody()->without_terminator())
        if (dependentLoop && &op != nest[level + 1] && !isMemoryEffectFree(&op))
          return emitLoopError(dependentLoop)
                 << "cannot be split around " << op.getName()
                 << ": it may have a loop-carried memory dependence";
    }
    return success();
  }

  /// Reports an error that is detected only while building, and returns
  /// `placeholder` so that building can continue. Only the first error is
  /// emitted, and the resulting IR must be discarded.
  Value reportFailure(Loop loop, StringRef errorMessage, Value placeholder) {
    if (!std::exchange(hasFailed, true))
      emitLoopError(loop) << errorMessage;
    return placeholder;
  }

  Value buildIterationCount(Value end, Loop loop) {
    Value span =
        b.createOrFold<arith::SubIOp>(end, lowerAffineLowerBound(loop, b));
    return b.createOrFold<arith::CeilDivUIOp>(
        b.createOrFold<arith::MaxSIOp>(span, buildIndex(b, 0)),
        buildIndex(b, loop.getStepAsInt()));
  }

  Value buildMaxTripCount(Loop loop) {
    if (auto maxTripCount =
            loop->getAttrOfType<IntegerAttr>(kMaxTripCountAttrName))
      return buildIndex(b, maxTripCount.getInt());
    if (llvm::any_of(loop.getControlOperands(), [&](Value bound) {
          return isDefinedInside(bound, nest.front());
        }))
      return reportFailure(loop,
                           "cannot be split: its bounds depend on a value "
                           "defined inside the nest",
                           buildIndex(b, 0));
    return buildIterationCount(lowerAffineUpperBound(loop, b), loop);
  }

  /// Returns the scratch buffer and subscripts for `value`. The buffer has one
  /// element for each iteration of the outermost `depth` loops.
  std::pair<Value, SmallVector<Value>>
  getScratchElement(Value value, unsigned depth, const IRMapping &mapping) {
    ArrayRef<Loop> enclosingLoops = ArrayRef(nest).take_front(depth);
    Value &buffer = scratchBuffers[value];
    if (!buffer) {
      OpBuilder::InsertionGuard guard(b);
      b.setInsertionPoint(permutedRoot);
      if (!value.getType().isIntOrIndexOrFloat())
        reportFailure(
            enclosingLoops.back(),
            "cannot be split: it defines a value that is not a scalar", value);
      Type elementType = hasFailed ? b.getIndexType() : value.getType();
      auto sizes = llvm::map_to_vector(
          enclosingLoops, [&](Loop loop) { return buildMaxTripCount(loop); });
      buffer = memref::AllocOp::create(
          b,
          MemRefType::get(SmallVector(depth, ShapedType::kDynamic),
                          elementType),
          sizes);
    }
    SmallVector<Value> subscripts;
    for (Loop oldLoop : enclosingLoops) {
      Value inductionVariable =
          mapping.lookupOrDefault(oldLoop.getInductionVar());
      subscripts.push_back(buildIterationCount(
          inductionVariable,
          affine::getForInductionVarOwner(inductionVariable)));
    }
    return {buffer, subscripts};
  }

  Value loadScratch(Value value, unsigned depth, const IRMapping &mapping) {
    auto [buffer, subscripts] = getScratchElement(value, depth, mapping);
    return memref::LoadOp::create(b, buffer, subscripts);
  }

  void storeScratch(Value storedValue, Value value, unsigned depth,
                    const IRMapping &mapping) {
    auto [buffer, subscripts] = getScratchElement(value, depth, mapping);
    memref::StoreOp::create(b, storedValue, buffer, subscripts);
  }

  /// Returns the equivalent of `value` in the nest being built. A value defined
  /// in the prologue is recomputed if its op is pure, and loaded from its
  /// scratch buffer otherwise.
  Value materializeValue(Value value, IRMapping &mapping) {
    auto *definingLoop =
        llvm::find(nest, value.getParentRegion()->getParentOp());
    if (mapping.contains(value) || definingLoop == nest.end())
      return mapping.lookupOrDefault(value);
    Operation *op = value.getDefiningOp();
    bool isRecomputed = op && isMemoryEffectFree(op) && !op->getNumRegions();
    bool hasScratchElement =
        op && std::all_of(nest.begin(), definingLoop + 1, [&](Loop loop) {
          return mapping.contains(loop.getInductionVar());
        });
    if (!isRecomputed && !hasScratchElement)
      return reportFailure(*definingLoop,
                           "cannot be moved inside a loop whose bounds "
                           "depend on it",
                           value);
    if (isRecomputed)
      cloneWithOperands(*op, mapping);
    else
      mapping.map(value,
                  loadScratch(value, definingLoop - nest.begin() + 1, mapping));
    return mapping.lookup(value);
  }

  void cloneWithOperands(Operation &op, IRMapping &mapping) {
    op.walk([&](Operation *inner) {
      for (Value operand : inner->getOperands())
        materializeValue(operand, mapping);
    });
    b.clone(op, mapping);
  }

  /// Builds an empty copy of `oldLoop` and moves the insertion point into its
  /// body.
  Loop beginLoop(Loop oldLoop, ValueRange inits, IRMapping &mapping) {
    Loop loop = buildLoopLike(b, oldLoop, inits, [&](Value bound) {
      return materializeValue(bound, mapping);
    });
    mapping.map(oldLoop.getInductionVar(), loop.getInductionVar());
    b.setInsertionPointToStart(loop.getBody());
    return loop;
  }

  void buildPermutedNest() {
    auto outermostValues = llvm::filter_to_vector(
        carriedValues, [](const CarriedValue &carriedValue) {
          return carriedValue.startLevel == 0;
        });
    auto currentValues = llvm::map_to_vector(
        outermostValues,
        [](const CarriedValue &carriedValue) { return carriedValue.init; });
    IRMapping mapping;
    SmallVector<Loop> loops;
    for (Loop oldLoop : order) {
      Loop loop =
          loops.emplace_back(beginLoop(oldLoop, currentValues, mapping));
      permutedRoot = loops.front();
      currentValues.assign(loop.getRegionIterArgs().begin(),
                           loop.getRegionIterArgs().end());
      // This loop now carries the value through memory, so its iterations are
      // no longer independent.
      for (const CarriedValue &carriedValue : carriedValues)
        if (carriedValue.startLevel &&
            nest[carriedValue.startLevel]->isAncestor(oldLoop))
          loop->removeAttr(kIndependentAttrName);
    }
    for (auto [carriedValue, currentValue, result] : llvm::zip_equal(
             outermostValues, currentValues, loops.front().getResults())) {
      mapping.map(carriedValue.iterArg, currentValue);
      resultMapping.map(carriedValue.result, result);
    }
    for (const CarriedValue &carriedValue : carriedValues)
      if (carriedValue.startLevel)
        mapping.map(
            carriedValue.iterArg,
            loadScratch(carriedValue.result, carriedValue.startLevel, mapping));
    for (Operation &op : nest.back().getBody()->without_terminator())
      cloneWithOperands(op, mapping);
    currentValues.clear();
    for (auto [carriedValue, yielded] :
         llvm::zip_equal(carriedValues, nest.back().getYieldedValues()))
      if (Value next = materializeValue(yielded, mapping);
          carriedValue.startLevel)
        storeScratch(next, carriedValue.result, carriedValue.startLevel,
                     mapping);
      else
        currentValues.push_back(next);
    for (Loop loop : llvm::reverse(loops)) {
      loop.getBody()->getTerminator()->setOperands(currentValues);
      currentValues = loop.getResults();
    }
    b.setInsertionPointAfter(permutedRoot);
  }

  /// Like `beginLoop`, but drops the loop's attributes, so that later steps
  /// cannot refer to prologue and epilogue loops by name.
  Loop beginUnnamedLoop(unsigned level, ValueRange inits, IRMapping &mapping) {
    Loop loop = beginLoop(nest[level], inits, mapping);
    loop->setDiscardableAttrs(ArrayRef<NamedAttribute>());
    return loop;
  }

  void endLoop(Loop loop) {
    b.setInsertionPointAfter(loop);
    if (!loop.getNumResults() && isMemoryEffectFree(loop))
      loop.erase();
  }

  void buildPrologue(unsigned level, IRMapping mapping) {
    if (level == innermostLevel)
      return;
    Loop loop = beginUnnamedLoop(level, {}, mapping);
    for (Operation &op : getPrologueOps(level)) {
      b.clone(op, mapping);
      for (Value value : op.getResults())
        if (scratchBuffers.contains(value))
          storeScratch(mapping.lookup(value), value, level + 1, mapping);
    }
    for (const CarriedValue &carriedValue : carriedValues)
      if (carriedValue.startLevel == level + 1)
        storeScratch(mapping.lookupOrDefault(carriedValue.init),
                     carriedValue.result, carriedValue.startLevel, mapping);
    buildPrologue(level + 1, mapping);
    endLoop(loop);
  }

  /// Builds the epilogue from `level` inwards, and maps the results of the loop
  /// at `level` in `outerMapping`.
  void buildEpilogue(unsigned level, IRMapping &outerMapping) {
    for (const CarriedValue &carriedValue : carriedValues)
      if (level && carriedValue.startLevel == level)
        outerMapping.map(carriedValue.result,
                         loadScratch(carriedValue.result, level, outerMapping));
    if (level == innermostLevel)
      return;
    Loop oldLoop = nest[level];
    SmallVector<unsigned> indices;
    SmallVector<Value> inits;
    for (auto [index, iterArg] : llvm::enumerate(oldLoop.getRegionIterArgs()))
      if (!forwardedIterArgs.contains(iterArg)) {
        indices.push_back(index);
        inits.push_back(
            materializeValue(oldLoop.getInits()[index], outerMapping));
      }
    IRMapping mapping = outerMapping;
    Loop loop = beginUnnamedLoop(level, inits, mapping);
    for (auto [index, iterArg, result] : llvm::zip_equal(
             indices, loop.getRegionIterArgs(), loop.getResults())) {
      mapping.map(oldLoop.getRegionIterArgs()[index], iterArg);
      outerMapping.map(oldLoop.getResult(index), result);
    }
    buildEpilogue(level + 1, mapping);
    for (Operation &op : getEpilogueOps(level))
      cloneWithOperands(op, mapping);
    loop.getBody()->getTerminator()->setOperands(
        llvm::map_to_vector(indices, [&](unsigned index) {
          return materializeValue(oldLoop.getYieldedValues()[index], mapping);
        }));
    endLoop(loop);
  }

  SmallVector<Loop> nest;
  SmallVector<Loop> order;
  unsigned innermostLevel;
  Builder b;
  SmallVector<CarriedValue> carriedValues;
  /// The iter_args, at any level, that are part of a CarriedValue.
  DenseSet<Value> forwardedIterArgs;
  /// The outermost loop of the permuted nest.
  Operation *permutedRoot = nullptr;
  /// Maps the results of the original nest to their replacements.
  IRMapping resultMapping;
  llvm::MapVector<Value, Value> scratchBuffers;
  bool hasFailed = false;
};

} // namespace

/// An op does not need to move if the set of loops that enclose it is
/// unchanged. Each minimal range of loops that is permuted only within itself
/// is therefore processed separately.
LogicalResult permuteLoops(ArrayRef<Loop> nest, ArrayRef<Loop> order) {
  while (!nest.empty()) {
    size_t count = 1;
    while (!std::ranges::is_permutation(nest.take_back(count),
                                        order.take_back(count)))
      ++count;
    if (count > 1 &&
        failed(NestPermuter(nest.take_back(count), order.take_back(count))
                   .permuteNest()))
      return failure();
    nest = nest.drop_back(count);
    order = order.drop_back(count);
  }
  return success();
}

} // namespace redcheck::lowering::schedule
