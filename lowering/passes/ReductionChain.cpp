#include "lowering/passes/ReductionChain.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace redcheck::lowering {
namespace {

/// Finds the accumulator values of a reduction: those that combine the iter_arg
/// with values that do not depend on it.
class ChainMatcher {
public:
  explicit ChainMatcher(BlockArgument iterArg) : chain{iterArg} {}

  std::optional<ReductionChain> matchChain() && {
    Operation *terminator = chain.iterArg.getOwner()->getTerminator();
    OpOperand &yieldOperand =
        terminator->getOpOperand(chain.iterArg.getArgNumber() - 1);
    accumulators.insert(chain.iterArg);
    requiredAccumulators.push_back(yieldOperand.get());
    for (size_t accumulatorIndex = 0; accumulatorIndex < accumulators.size();
         ++accumulatorIndex)
      for (OpOperand &use : accumulators[accumulatorIndex].getUses())
        if (use.getOwner() == terminator ? &use != &yieldOperand
                                         : !visitUse(use))
          return std::nullopt;
    auto isAccumulator = [&](Value value) {
      return accumulators.contains(value);
    };
    if (!chain.kind || !llvm::all_of(requiredAccumulators, isAccumulator) ||
        llvm::any_of(contributions, isAccumulator))
      return std::nullopt;
    return std::move(chain);
  }

private:
  bool visitUse(OpOperand &use) {
    Operation *user = use.getOwner();
    unsigned index = use.getOperandNumber();
    if (const ReductionKind *kind = getReductionKind(user)) {
      contributions.push_back(user->getOperand(1 - index));
      return addCombiner(kind, user, user->getResult(0));
    }
    if (auto select = dyn_cast<arith::SelectOp>(user)) {
      contributions.push_back(select.getCondition());
      requiredAccumulators.append(
          {select.getTrueValue(), select.getFalseValue()});
      accumulators.insert(select);
      return true;
    }
    if (isa<scf::YieldOp, affine::AffineYieldOp>(user))
      return visitRegionResult(user->getParentOp(), index);
    // The init values of a loop are its last operands. A conditional has none.
    unsigned firstInitIndex = user->getNumOperands() - user->getNumResults();
    if (!isa<scf::ForOp, affine::AffineForOp, scf::ParallelOp>(user) ||
        index < firstInitIndex)
      return false;
    index -= firstInitIndex;
    auto parallel = dyn_cast<scf::ParallelOp>(user);
    if (!parallel)
      return visitRegionResult(user, index);
    Region &region = parallel.getBody()->getTerminator()->getRegion(index);
    return addCombiner(getReductionKind(region), &region.front().front(),
                       user->getResult(index));
  }

  bool addCombiner(const ReductionKind *kind, Operation *combiner,
                   Value result) {
    if (!kind || (chain.kind && kind != chain.kind))
      return false;
    chain.kind = kind;
    chain.combiners.push_back(combiner);
    accumulators.insert(result);
    return true;
  }

  /// Records that every value that may become result `index` of the loop or
  /// conditional `op` must be an accumulator value.
  bool visitRegionResult(Operation *op, unsigned index) {
    if (isa<scf::ForOp, affine::AffineForOp>(op)) {
      auto loop = cast<LoopLikeOpInterface>(op);
      requiredAccumulators.push_back(loop.getInits()[index]);
      accumulators.insert(loop.getRegionIterArgs()[index]);
    } else if (!isa<scf::IfOp, affine::AffineIfOp>(op)) {
      return false;
    }
    for (Region &region : op->getRegions())
      requiredAccumulators.push_back(
          region.front().getTerminator()->getOperand(index));
    accumulators.insert(op->getResult(index));
    return true;
  }

  ReductionChain chain;
  SetVector<Value> accumulators;
  /// The match succeeds only if all of `requiredAccumulators` and none of
  /// `contributions` are accumulator values.
  SmallVector<Value> requiredAccumulators;
  SmallVector<Value> contributions;
};

} // namespace

std::optional<ReductionChain>
ReductionChain::matchChain(BlockArgument iterArg) {
  return ChainMatcher(iterArg).matchChain();
}

std::optional<SmallVector<ReductionChain>>
matchReductionChains(Operation *loop) {
  SmallVector<ReductionChain> chains;
  for (BlockArgument iterArg :
       cast<LoopLikeOpInterface>(loop).getRegionIterArgs()) {
    std::optional<ReductionChain> chain = ReductionChain::matchChain(iterArg);
    if (!chain)
      return std::nullopt;
    chains.push_back(std::move(*chain));
  }
  return chains;
}

void ReductionChain::dropPoisonFlags() const {
  using enum arith::FastMathFlags;
  for (Operation *combiner : combiners) {
    if (auto fastMathOp = dyn_cast<arith::ArithFastMathInterface>(combiner))
      combiner->setAttr(
          fastMathOp.getFastMathAttrName(),
          arith::FastMathFlagsAttr::get(
              combiner->getContext(),
              bitEnumClear(fastMathOp.getFastMathFlagsAttr().getValue(),
                           nnan | ninf)));
    if (auto overflowOp =
            dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(combiner))
      combiner->setAttr(
          overflowOp.getIntegerOverflowAttrName(),
          arith::IntegerOverflowFlagsAttr::get(
              combiner->getContext(), arith::IntegerOverflowFlags::none));
  }
}

void ReductionChain::isolateContribution(Builder &b) const {
  dropPoisonFlags();
  Value accumulator = iterArg;
  OpOperand &use = *accumulator.use_begin();
  Operation *firstUser = use.getOwner();
  if (!accumulator.hasOneUse() || !getReductionKind(firstUser))
    return accumulator.replaceAllUsesWith(arith::ConstantOp::create(
        b, getIdentityAttr(*kind, accumulator.getType())));
  firstUser->getResult(0).replaceAllUsesWith(
      firstUser->getOperand(1 - use.getOperandNumber()));
  firstUser->erase();
}

scf::ParallelOp convertToScfParallel(scf::ForOp loop,
                                     ArrayRef<ReductionChain> chains) {
  Builder b(loop.getLoc(), loop);
  for (const ReductionChain &chain : chains)
    chain.isolateContribution(b);
  auto parallel =
      scf::ParallelOp::create(b, loop.getLowerBound(), loop.getUpperBound(),
                              loop.getStep(), loop.getInitArgs());
  Block *body = parallel.getBody();
  body->clear();
  body->getOperations().splice(body->end(), loop.getBody()->getOperations());
  loop.getInductionVar().replaceAllUsesWith(body->getArgument(0));

  Operation *yield = body->getTerminator();
  b.setInsertionPoint(yield);
  auto reduce = scf::ReduceOp::create(b, yield->getOperands());
  yield->erase();
  for (auto [region, chain] : llvm::zip_equal(reduce.getReductions(), chains)) {
    b.setInsertionPointToStart(&region.front());
    scf::ReduceReturnOp::create(b, buildCombine(b, *chain.kind,
                                                region.getArgument(0),
                                                region.getArgument(1)));
  }
  loop.replaceAllUsesWith(parallel);
  loop.erase();
  return parallel;
}

} // namespace redcheck::lowering
