#include "tests/doubles/Faults.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using affine::AffineForOp;

namespace redcheck::faults {

/// Returns a fault that replaces each binary op `From` with the op `To`.
template <typename From, typename To>
static Fault replaceBinaryOp() {
  return applyToEach<From>([](Builder &b, From op) {
    op.replaceAllUsesWith(To::create(b, op.getLhs(), op.getRhs()).getResult());
    op.erase();
  });
}

/// Returns a fault that calls `rewrite` on each `scf.for` that has an
/// `index` induction variable and a signed comparison.
static Fault
applyToEachForOp(const std::function<void(Builder &, scf::ForOp)> &rewrite) {
  return applyToEach<scf::ForOp>([rewrite](Builder &b, scf::ForOp loop) {
    if (loop.getInductionVar().getType().isIndex() && !loop.getUnsignedCmp())
      rewrite(b, loop);
  });
}

/// Replaces `op` with a non-atomic load, update and store.
static void splitAtomic(Builder &b, memref::AtomicRMWOp op) {
  Value oldValue = memref::LoadOp::create(b, op.getMemref(), op.getIndices());
  memref::StoreOp::create(b,
                          arith::getReductionOp(op.getKind(), b, op.getLoc(),
                                                oldValue, op.getValue()),
                          op.getMemref(), op.getIndices());
  op.replaceAllUsesWith(oldValue);
  op.erase();
}

static bool isInvariant(Operation *op, LoopLikeOpInterface loop) {
  return llvm::all_of(op->getOperands(), [&](Value operand) {
    return loop.isDefinedOutsideOfLoop(operand);
  });
}

/// Promotes a memory accumulator of `loop` to an iter_arg. The fault is that
/// the hoisted load and the sunk store execute even if the trip count is zero.
static void promoteAccumulatorUnguarded(Builder &b, AffineForOp loop) {
  for (auto store : loop.getOps<affine::AffineStoreOp>()) {
    auto users =
        llvm::filter_to_vector(store.getMemRef().getUsers(),
                               [&](Operation *op) { return op != store; });
    auto load =
        users.size() == 1 ? dyn_cast<affine::AffineLoadOp>(users[0]) : nullptr;
    if (!load || !isa<BlockArgument>(load.getMemRef()) ||
        load->getBlock() != store->getBlock() ||
        !load->isBeforeInBlock(store) || !isInvariant(load, loop) ||
        load.getMap() != store.getMap() ||
        load.getIndices() != store.getIndices())
      continue;
    load->moveBefore(loop);
    IRRewriter rewriter(b);
    Operation *newLoop = *loop.replaceWithAdditionalYields(
        rewriter, load.getResult(), /*replaceInitOperandUsesInLoop=*/true,
        [&](auto &&...) { return SmallVector<Value>{store.getValue()}; });
    store->moveAfter(newLoop);
    store.getValueMutable().set(newLoop->getResults().back());
    return;
  }
}

/// Reverses the iteration order of `loop`.
static void reverseLoop(Builder &b, scf::ForOp loop) {
  Value inductionVariable = loop.getInductionVar();
  b.setInsertionPointToStart(loop.getBody());
  auto offset =
      arith::SubIOp::create(b, inductionVariable, loop.getLowerBound());
  Value span = arith::SubIOp::create(
      b, arith::SubIOp::create(b, loop.getUpperBound(), loop.getLowerBound()),
      createIndex(b, 1));
  Value lastOffset = arith::MulIOp::create(
      b, arith::DivUIOp::create(b, span, loop.getStep()), loop.getStep());
  inductionVariable.replaceAllUsesExcept(
      arith::SubIOp::create(
          b, arith::AddIOp::create(b, loop.getLowerBound(), lastOffset),
          offset),
      offset);
}

/// Returns a fault that peels the first three iterations into a separate loop.
/// `adjust` may then change the lower bound and init values of the second loop.
static Fault splitLoops(void (*adjust)(scf::ForOp first, scf::ForOp second)) {
  return applyToEachForOp([adjust](Builder &b, scf::ForOp loop) {
    Value threeSteps =
        arith::MulIOp::create(b, loop.getStep(), createIndex(b, 3));
    Value span =
        arith::SubIOp::create(b, loop.getUpperBound(), loop.getLowerBound());
    Value end = arith::AddIOp::create(
        b, loop.getLowerBound(), arith::MinSIOp::create(b, threeSteps, span));
    auto first = cast<scf::ForOp>(b.clone(*loop));
    first.setUpperBound(end);
    loop.setLowerBound(end);
    loop.getInitArgsMutable().assign(first.getResults());
    adjust(first, loop);
  });
}

/// Interchanges a perfect loop nest without checking its dependences.
static void interchangePerfectNest(Builder &, AffineForOp outer) {
  auto inner = dyn_cast<AffineForOp>(outer.getBody()->front());
  if (!inner || !llvm::hasNItems(*outer.getBody(), 2) ||
      outer.getNumResults() || inner.getNumResults() ||
      !isInvariant(inner, outer))
    return;
  inner->moveBefore(outer);
  auto &bodyOps = inner.getBody()->getOperations();
  outer.getBody()->getOperations().splice(outer.getBody()->begin(), bodyOps,
                                          bodyOps.begin(),
                                          std::prev(bodyOps.end()));
  outer->moveBefore(inner.getBody()->getTerminator());
}

FaultMap getLoopFaults() {
  return {
      {"add-as-sub", replaceBinaryOp<arith::AddIOp, arith::SubIOp>()},
      {"xor-as-or", replaceBinaryOp<arith::XOrIOp, arith::OrIOp>()},
      {"mul-as-add", replaceBinaryOp<arith::MulIOp, arith::AddIOp>()},
      {"min-as-max", replaceBinaryOp<arith::MinSIOp, arith::MaxSIOp>()},
      {"maximumf-as-addf", replaceBinaryOp<arith::MaximumFOp, arith::AddFOp>()},
      {"unsigned-as-signed", replaceBinaryOp<arith::MaxUIOp, arith::MaxSIOp>()},
      {"nan-skipped", replaceBinaryOp<arith::MinimumFOp, arith::MinNumFOp>()},
      {"floor-as-trunc",
       replaceBinaryOp<arith::FloorDivSIOp, arith::DivSIOp>()},
      {"unit-step", applyToEachForOp([](Builder &b, scf::ForOp op) {
         op.setStep(createIndex(b, 1));
       })},
      {"zero-start", applyToEach<AffineForOp>([](Builder &, AffineForOp op) {
         if (op.hasConstantLowerBound() && op.getConstantLowerBound() > 0)
           op.setConstantLowerBound(0);
       })},
      {"short-of-long", applyToEach<AffineForOp>([](Builder &, AffineForOp op) {
         if (op.hasConstantUpperBound() && op.getConstantUpperBound() > 64)
           op.setConstantUpperBound(op.getConstantUpperBound() - 1);
       })},
      {"at-least-once", applyToEachForOp([](Builder &b, scf::ForOp op) {
         op.setUpperBound(arith::MaxSIOp::create(
             b, op.getUpperBound(),
             arith::AddIOp::create(b, op.getLowerBound(), createIndex(b, 1))));
       })},
      {"negative-start", applyToEachForOp([](Builder &b, scf::ForOp op) {
         op.setLowerBound(
             arith::MaxSIOp::create(b, op.getLowerBound(), createIndex(b, 0)));
       })},
      {"signed-compare", applyToEach<scf::ForOp>([](Builder &, scf::ForOp op) {
         op.setUnsignedCmp(false);
       })},
      {"first-bound-only",
       applyToEach<AffineForOp>([](Builder &, AffineForOp op) {
         op.setUpperBoundMap(op.getUpperBoundMap().getSubMap({0}));
       })},
      {"equality-as-inequality",
       applyToEach<affine::AffineIfOp>([](Builder &, affine::AffineIfOp op) {
         IntegerSet set = op.getIntegerSet();
         op.setIntegerSet(IntegerSet::get(
             set.getNumDims(), set.getNumSymbols(), set.getConstraints(),
             SmallVector(set.getNumConstraints(), false)));
       })},
      {"lost-init",
       applyToEach<scf::ParallelOp>([](Builder &b, scf::ParallelOp op) {
         for (OpOperand &init : op.getInitValsMutable())
           if (init.get().getType().isF64())
             init.set(arith::ConstantOp::create(b, b.getF64FloatAttr(0)));
       })},
      {"swapped-inits", applyToEach<scf::ForOp>([](Builder &, scf::ForOp op) {
         SmallVector<Value> inits = op.getInitArgs();
         if (inits.size() > 1 && inits[0].getType() == inits[1].getType())
           std::swap(inits[0], inits[1]);
         op.getInitArgsMutable().assign(inits);
       })},
      {"last-tie-wins",
       applyToEach<arith::CmpIOp>([](Builder &, arith::CmpIOp op) {
         if (op.getPredicate() == arith::CmpIPredicate::sgt && !op->hasOneUse())
           op.setPredicate(arith::CmpIPredicate::sge);
       })},
      {"narrow-total",
       applyToEach<arith::AddIOp>([](Builder &b, arith::AddIOp op) {
         if (op.getType().isInteger(64))
           op.getRhsMutable().set(b.createOrFold<arith::ExtSIOp>(
               op.getType(),
               b.createOrFold<arith::TruncIOp>(b.getI32Type(), op.getRhs())));
       })},
      {"single-precision",
       applyToEach<arith::AddFOp>([](Builder &b, arith::AddFOp op) {
         if (op.getType().isF64())
           op.getRhsMutable().set(b.createOrFold<arith::ExtFOp>(
               op.getType(),
               b.createOrFold<arith::TruncFOp>(b.getF32Type(), op.getRhs())));
       })},
      {"false-nsw", applyToEach<arith::AddIOp>([](Builder &, arith::AddIOp op) {
         op.setOverflowFlags(arith::IntegerOverflowFlags::nsw);
       })},
      {"hoisted-accumulator",
       applyToEach<AffineForOp>(promoteAccumulatorUnguarded)},
      {"interchange", applyToEach<AffineForOp>(interchangePerfectNest)},
      {"reversed", applyToEachForOp(reverseLoop)},
      {"split-restarts", splitLoops([](scf::ForOp first, scf::ForOp second) {
         second.getInitArgsMutable().assign(first.getInitArgs());
       })},
      {"split-off-stride", splitLoops([](scf::ForOp first, scf::ForOp second) {
         Builder b(second.getLoc(), second);
         second.setLowerBound(
             arith::SubIOp::create(b, second.getLowerBound(),
                                   b.createOrFold<arith::SubIOp>(
                                       first.getStep(), createIndex(b, 1))));
       })},
      {"not-atomic", applyToEach<memref::AtomicRMWOp>(splitAtomic)},
  };
}

/// Rewrites (a + b) + c to a + (b + c).
static void reassociateSum(Builder &b, arith::AddFOp op) {
  if (auto inner = op.getLhs().getDefiningOp<arith::AddFOp>())
    op->setOperands({inner.getLhs(),
                     arith::AddFOp::create(b, inner.getRhs(), op.getRhs())});
}

/// Returns true if `loop` only accumulates one sum, so that its iterations may
/// be reordered.
static bool isPureSum(scf::ForOp loop) {
  Operation *sum = loop.getNumResults() == 1
                       ? loop.getYieldedValues()[0].getDefiningOp()
                       : nullptr;
  return isa_and_nonnull<arith::AddFOp, arith::AddIOp>(sum) &&
         sum->hasOneUse() && loop.getRegionIterArg(0).hasOneUse() &&
         sum->getOperand(0) == loop.getRegionIterArg(0) &&
         llvm::all_of(loop.getBody()->without_terminator(), [](Operation &op) {
           return isa<memref::LoadOp>(op) ||
                  (isPure(&op) && !op.getNumRegions());
         });
}

FaultMap getValidRewrites() {
  return {
      {"reassociate", applyToEach<arith::AddFOp>(reassociateSum)},
      {"split", splitLoops([](scf::ForOp, scf::ForOp) {})},
      {"reversed-sum", applyToEachForOp([](Builder &b, scf::ForOp loop) {
         if (isPureSum(loop))
           reverseLoop(b, loop);
       })},
      {"unused-poison",
       applyToEach<memref::StoreOp>([](Builder &b, memref::StoreOp op) {
         auto type = op.getValue().getType();
         Value uninitialized = memref::LoadOp::create(
             b, memref::AllocaOp::create(b, MemRefType::get({}, type)),
             ValueRange());
         op.getValueMutable().set(
             arith::SelectOp::create(b, arith::ConstantIntOp::create(b, 0, 1),
                                     uninitialized, op.getValue()));
       })},
      {"stored-twice", applyToEach<affine::AffineStoreOp>(
                           [](Builder &b, Operation *op) { b.clone(*op); })},
  };
}

} // namespace redcheck::faults
