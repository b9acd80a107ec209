#include "lowering/passes/PortableLoops.h"

#include "lowering/passes/Reductions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace redcheck::lowering {

void rewriteAsWhile(scf::ForOp loop) {
  Builder b(loop.getLoc(), loop);
  SmallVector<Value> inits = {loop.getLowerBound()};
  llvm::append_range(inits, loop.getInitArgs());
  auto whileOp = scf::WhileOp::create(
      b, ValueRange(inits).getTypes(), inits,
      [&](OpBuilder &inner, Location loc, ValueRange arguments) {
        Value condition = arith::CmpIOp::create(
            inner, loc,
            loop.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                  : arith::CmpIPredicate::slt,
            arguments[0], loop.getUpperBound());
        scf::ConditionOp::create(inner, loc, condition, arguments);
      },
      nullptr);
  whileOp.getAfter().takeBody(loop.getRegion());
  scf::YieldOp yield = whileOp.getYieldOp();
  b.setInsertionPoint(yield);
  Value next =
      arith::AddIOp::create(b, whileOp.getAfterArguments()[0], loop.getStep());
  yield->insertOperands(0, next);
  loop.replaceAllUsesWith(whileOp.getResults().drop_front());
  loop.erase();
}

/// Returns true if `bound` is a function argument, ignoring casts and constant
/// offsets. Such a bound cannot fold to a constant.
static bool isDerivedFromArgument(Value bound) {
  Operation *op = bound.getDefiningOp();
  if (!op)
    return bound.getParentBlock()->isEntryBlock() &&
           isa<FunctionOpInterface>(bound.getParentBlock()->getParentOp());
  return (isa<CastOpInterface>(op) ||
          (isa<arith::AddIOp>(op) &&
           matchPattern(op->getOperand(1), m_Constant()))) &&
         isDerivedFromArgument(op->getOperand(0));
}

/// Returns true if the bounds of `loop` may fold to constants whose difference
/// overflows.
static bool mayFoldToOverflowingRange(scf::ForOp loop) {
  APInt lower;
  APInt upper;
  if (matchPattern(loop.getLowerBound(), m_ConstantInt(&lower))) {
    bool mayOverflow = lower.isNegative();
    if (matchPattern(loop.getUpperBound(), m_ConstantInt(&upper)))
      (void)upper.ssub_ov(lower, mayOverflow);
    if (!mayOverflow)
      return false;
  }
  return !isDerivedFromArgument(loop.getLowerBound()) &&
         !isDerivedFromArgument(loop.getUpperBound());
}

static bool isBoundedByConstants(scf::ForOp loop) {
  SetVector<Value> values(llvm::from_range, loop->getOperands().take_front(2));
  for (size_t index = 0; index < values.size(); ++index) {
    Operation *op = values[index].getDefiningOp();
    if (!op ||
        !llvm::is_contained<StringRef>({"arith", "index", "affine"},
                                       op->getName().getDialectNamespace()) ||
        !isMemoryEffectFree(op))
      return false;
    values.insert_range(op->getOperands());
  }
  return true;
}

static void widenInductionVariable(scf::ForOp loop, IntegerType narrowType) {
  BlockArgument inductionVariable = loop.getBody()->getArgument(0);
  bool isUnsigned = loop.getUnsignedCmp();
  Builder b(loop.getLoc(), loop);
  Type wideType = narrowType.getWidth() < 32 ? b.getI32Type() : b.getI64Type();
  for (OpOperand &bound : loop->getOpOperands().take_front(3))
    bound.set(isUnsigned
                  ? b.createOrFold<arith::ExtUIOp>(wideType, bound.get())
                  : b.createOrFold<arith::ExtSIOp>(wideType, bound.get()));
  loop.setUnsignedCmp(false);
  inductionVariable.setType(wideType);
  b.setInsertionPointToStart(loop.getBody());
  auto truncated = arith::TruncIOp::create(b, narrowType, inductionVariable);
  inductionVariable.replaceAllUsesExcept(truncated, truncated);
}

void makeLoopPortable(scf::ForOp loop) {
  if (!loop.getUnsignedCmp() && !mayFoldToOverflowingRange(loop))
    return;
  auto type = dyn_cast<IntegerType>(loop.getInductionVar().getType());
  if (type && type.getWidth() < 64)
    widenInductionVariable(loop, type);
  else if (isBoundedByConstants(loop))
    rewriteAsWhile(loop);
}

} // namespace redcheck::lowering
