#include "lowering/passes/DependenceAnalysis.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/Passes.h"
#include "lowering/passes/Reductions.h"
#include "lowering/passes/Speculation.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_PROMOTEREDUCTIONS
#include "lowering/passes/Passes.h.inc"

static bool isLoop(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp>(op);
}
static bool isConditional(Operation *op) {
  return isa<scf::IfOp, affine::AffineIfOp>(op);
}

/// Returns true if the condition under which control enters the regions of `op`
/// can be evaluated before `outerLoop`.
static bool isEntryConditionInvariant(Operation *op, Operation *outerLoop) {
  if (op == outerLoop || isKnownNonEmptyLoop(op))
    return true;
  // A division by a symbol may be undefined if the loop is not reached.
  if (auto loop = dyn_cast<affine::AffineForOp>(op);
      loop && !(isDefinedForAllOperands(loop.getLowerBoundMap()) &&
                isDefinedForAllOperands(loop.getUpperBoundMap())))
    return false;
  return !isa<affine::AffineIfOp>(op) &&
         llvm::none_of(
             op->getOperands().drop_back(isLoop(op) ? op->getNumResults() : 0),
             [&](Value operand) {
               return isDefinedInside(operand, outerLoop);
             });
}

static Value buildEntryCondition(Builder &b, Block *block) {
  using enum arith::CmpIPredicate;
  Operation *op = block->getParentOp();
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return b.createOrFold<arith::CmpIOp>(
        eq, branch.getCondition(),
        arith::ConstantIntOp::create(b, block == branch.thenBlock(), 1));
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return arith::CmpIOp::create(b, loop.getUnsignedCmp() ? ult : slt,
                                 loop.getLowerBound(), loop.getUpperBound());
  auto loop = cast<affine::AffineForOp>(op);
  Value lower = lowerAffineLowerBound(loop, b);
  return arith::CmpIOp::create(b, slt, lower, lowerAffineUpperBound(loop, b));
}

/// Returns true if `element` can be loaded speculatively.
static bool isSafeToLoad(const Access &element) {
  auto shape = cast<MemRefType>(element.memref.getType()).getShape();
  for (auto [subscript, size] : llvm::zip_equal(*element.subscripts, shape))
    if (subscript.getConstantValue().value_or(-1) < 0 ||
        *subscript.getConstantValue() >= size)
      return false;
  Operation *ancestor = element.op->getParentOp();
  while (isLoop(ancestor) || isConditional(ancestor))
    ancestor = ancestor->getParentOp();
  return isa<func::FuncOp>(ancestor) &&
         getRootMemRef(element.memref) == element.memref &&
         !findOp(ancestor, [](Operation *op) {
           return isa<CallOpInterface>(op) ||
                  hasEffect<MemoryEffects::Free>(op);
         });
}

namespace {

/// Promotes one memref element to an SSA value for the duration of a loop.
class ElementPromotion {
public:
  /// `element` is a store in `loop` to a loop-invariant address.
  ElementPromotion(Operation *loop, const Access &element)
      : loop(loop), element(element) {}

  /// Returns the reason why the element cannot be promoted, or an empty string
  /// if it can.
  std::string analyzeLegality(const EffectSummary &effects,
                              const DependenceAnalysis &analysis) {
    if (effects.unknownEffectOp)
      return effects.unknownEffectOp->getName().getStringRef().str() +
             " may access the element";
    for (const Access &other : effects.accesses)
      if (other.accessesSameElement(element))
        accesses.insert(other.op);
      else if (isDefinedInside(other.memref, loop)
                   ? !analysis.areDisjoint(element.memref, other.memref)
                   : !analysis.areDisjointAccesses(element, other))
        return other.op->getName().getStringRef().str() +
               " may access the element";
    for (Operation *op : accesses)
      while (op != loop) {
        op = op->getParentOp();
        if (!isLoop(op) && !isConditional(op))
          return "the element is accessed inside " +
                 op->getName().getStringRef().str();
        enclosingOps.insert(op);
      }
    if (hasInvalidDivisor())
      return "a bound or a subscript has a divisor that is not positive";

    Block *commonBlock = element.op->getBlock();
    while (!llvm::all_of(accesses, [&](Operation *op) {
      return commonBlock->findAncestorOpInBlock(*op);
    }))
      commonBlock = commonBlock->getParentOp()->getBlock();
    bool hasInvariantConditions = true;
    for (Block *block = commonBlock; block != loop->getBlock();
         block = block->getParentOp()->getBlock()) {
      hasInvariantConditions &=
          isEntryConditionInvariant(block->getParentOp(), loop);
      if (!isKnownNonEmptyLoop(block->getParentOp()))
        guardedBlocks.push_back(block);
    }
    auto isGuaranteedToExecute = [&](Operation *op) {
      while (op->getBlock() != commonBlock &&
             isKnownNonEmptyLoop(op->getParentOp()))
        op = op->getParentOp();
      return hasInvariantConditions && op->getBlock() == commonBlock;
    };
    needsDirtyFlag = llvm::none_of(accesses, [&](Operation *op) {
      return !op->getNumResults() && isGuaranteedToExecute(op);
    });
    if (llvm::any_of(accesses, isGuaranteedToExecute))
      return "";
    guardedBlocks.clear();
    if (!isSafeToLoad(element))
      return "the element may be out of bounds when the loop does not "
             "access it";
    return analysis.mayBeFreedByCaller(element.memref)
               ? "a caller may have deallocated the memref"
               : "";
  }

  /// Promotes the element, and returns the loop that replaces the original.
  Operation *promoteElement() && {
    Builder b(element.op->getLoc(), loop);
    isAffine = isa<affine::AffineStoreOp>(element.op);
    Value isAccessed;
    // Use a select, because an inner condition may be poison if an outer one is
    // false.
    for (Block *block : guardedBlocks) {
      Value isEntered = buildEntryCondition(b, block);
      isAccessed = isAccessed ? arith::SelectOp::create(b, isEntered,
                                                        isAccessed, isEntered)
                              : isEntered;
    }
    SmallVector<Value> state = {buildLoad(b, isAccessed)};
    if (needsDirtyFlag)
      state.push_back(arith::ConstantIntOp::create(b, 0, 1));
    enclosingOps.erase(loop);
    Operation *result = rewriteLoop(loop, state);

    b.setInsertionPointAfter(result);
    if (Value isDirty = needsDirtyFlag ? state[1] : isAccessed)
      b.setInsertionPointToStart(
          scf::IfOp::create(b, isDirty, /*withElseRegion=*/false).thenBlock());
    if (isAffine)
      affine::AffineStoreOp::create(b, state[0], element.memref,
                                    buildSubscripts(b));
    else
      memref::StoreOp::create(b, state[0], element.memref, buildSubscripts(b));
    return result;
  }

private:
  /// The value of the element, followed by a dirty flag if `needsDirtyFlag` is
  /// set. The flag is true once the element has been stored to.
  using State = SmallVector<Value>;

  bool hasInvalidDivisor() const {
    auto affineLoop = dyn_cast<affine::AffineForOp>(loop);
    return (affineLoop && hasNonPositiveDivisor(affineLoop)) ||
           llvm::any_of(*element.subscripts, [](const Subscript &subscript) {
             return hasNonPositiveDivisor(subscript.map);
           });
  }

  SmallVector<Value> buildSubscripts(Builder &b) const {
    SmallVector<Value> values;
    for (const auto &[map, operands] : *element.subscripts)
      values.push_back(
          isAffine
              ? b.createOrFold<affine::AffineApplyOp>(map, operands)
              : affine::expandAffineMap(b, b.getLoc(), map, operands)->front());
    return values;
  }

  Value buildLoad(Builder &b, Value isAccessed) const {
    auto load = [&]() -> Value {
      if (isAffine)
        return affine::AffineLoadOp::create(b, element.memref,
                                            buildSubscripts(b));
      return memref::LoadOp::create(b, element.memref, buildSubscripts(b));
    };
    if (!isAccessed)
      return load();
    Value placeholder = arith::ConstantOp::create(
        b, b.getZeroAttr(getElementTypeOrSelf(element.memref)));
    return buildIfElse(b, isAccessed, load, placeholder);
  }

  Operation *rewriteLoop(Operation *op, State &state) {
    IRRewriter rewriter(op);
    LoopLikeOpInterface newLoop =
        *cast<LoopLikeOpInterface>(op).replaceWithAdditionalIterOperands(
            rewriter, state, /*replaceInitOperandUsesInLoop=*/false);
    Block &body = newLoop->getRegion(0).front();
    State bodyState(body.getArguments().take_back(state.size()));
    rewriteBlock(body, bodyState);
    Operation *yield = body.getTerminator();
    yield->setOperands(yield->getNumOperands() - bodyState.size(),
                       bodyState.size(), bodyState);
    state = State(newLoop->getResults().take_back(state.size()));
    return newLoop;
  }

  void rewriteConditional(Operation *op, State &state) {
    Builder b(op->getLoc(), op);
    OperationState opState(op->getLoc(), op->getName(), op->getOperands(),
                           op->getResultTypes(),
                           op->getAttrDictionary().getValue());
    llvm::append_range(opState.types, ValueRange(state).getTypes());
    for (Region &oldRegion : op->getRegions())
      opState.addRegion()->takeBody(oldRegion);
    Operation *newOp = b.OpBuilder::create(opState);
    for (Region &region : newOp->getRegions()) {
      if (region.empty())
        region.emplaceBlock().push_back(
            newOp->getRegion(0).front().back().cloneWithoutRegions());
      if (op->getNumResults() == 0)
        region.front().back().setOperands({});
      State regionState = state;
      rewriteBlock(region.front(), regionState);
      region.front().back().insertOperands(op->getNumResults(), regionState);
    }
    op->replaceAllUsesWith(newOp->getResults().drop_back(state.size()));
    op->erase();
    state = State(newOp->getResults().take_back(state.size()));
  }

  void rewriteBlock(Block &block, State &state) {
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (enclosingOps.erase(&op)) {
        isLoop(&op) ? void(rewriteLoop(&op, state))
                    : rewriteConditional(&op, state);
      } else if (accesses.remove(&op)) {
        Builder b(op.getLoc(), &op);
        if (op.getNumResults())
          op.replaceAllUsesWith(ValueRange(state[0]));
        else
          state[0] = op.getOperand(0);
        // Set the dirty flag with an `arith.ori`, so that it is also a
        // reduction.
        if (needsDirtyFlag && !op.getNumResults())
          state[1] = arith::OrIOp::create(
              b, state[1], arith::ConstantIntOp::create(b, 1, 1));
        op.erase();
      }
    }
  }

  Operation *loop;
  Access element;
  SetVector<Operation *> accesses;
  /// The loops and conditionals that contain an access to the element.
  DenseSet<Operation *> enclosingOps;
  /// The element is accessed if and only if control enters all of these blocks,
  /// which are listed innermost first.
  SmallVector<Block *> guardedBlocks;
  bool needsDirtyFlag = false;
  bool isAffine = false;
};

struct PromoteReductions : impl::PromoteReductionsBase<PromoteReductions> {
  using Base::Base;

  void runOnOperation() override {
    visitOp(getOperation(), {getOperation(), disjointArgs});
  }

  /// Visits outer loops first, so that each element is promoted out of the
  /// outermost possible loop.
  static void visitOp(Operation *op, const DependenceAnalysis &analysis) {
    while (Operation *newLoop =
               isLoop(op) ? promoteOneElement(op, analysis) : nullptr)
      op = newLoop;
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Operation &inner : llvm::make_early_inc_range(block))
          visitOp(&inner, analysis);
  }

  static bool isAccumulator(const Access &store, const EffectSummary &effects,
                            Operation *loop) {
    return store.isWrite && store.subscripts &&
           !isDefinedInside(store.memref, loop) &&
           getElementTypeOrSelf(store.memref).isSignlessIntOrIndexOrFloat() &&
           llvm::all_of(*store.subscripts,
                        [&](const Subscript &subscript) {
                          return subscript.isInvariantIn(loop);
                        }) &&
           llvm::any_of(effects.accesses, [&](const Access &load) {
             return !load.isWrite && load.accessesSameElement(store);
           });
  }

  /// Returns the new loop, or null if no element can be promoted.
  static Operation *promoteOneElement(Operation *loop,
                                      const DependenceAnalysis &analysis) {
    EffectSummary effects(loop);
    SmallVector<std::pair<Location, std::string>> remarks;
    for (const Access &store : effects.accesses) {
      if (!isAccumulator(store, effects, loop))
        continue;
      ElementPromotion promotion(loop, store);
      std::string errorMessage = promotion.analyzeLegality(effects, analysis);
      if (errorMessage.empty())
        return std::move(promotion).promoteElement();
      if (store.op->getParentOfType<LoopLikeOpInterface>() == loop)
        remarks.emplace_back(store.op->getLoc(), errorMessage);
    }
    for (const auto &[loc, errorMessage] : remarks)
      emitRemark(loc, "not promoted: ") << errorMessage;
    return nullptr;
  }
};

} // namespace
} // namespace redcheck::lowering
