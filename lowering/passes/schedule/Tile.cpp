#include "lowering/passes/schedule/LoopTransforms.h"

using namespace mlir;

namespace redcheck::lowering::schedule {

InFlightDiagnostic emitLoopError(Loop loop) {
  InFlightDiagnostic diagnostic =
      emitError(loop.getLoc(), "illegal schedule: ");
  if (Attribute name = loop->getAttr(kLoopNameAttrName))
    diagnostic << "loop " << name << " ";
  else
    diagnostic << "this loop ";
  return diagnostic;
}

Loop buildLoopLike(Builder &b, Loop prototype, ValueRange inits,
                   function_ref<Value(Value)> mapOperand) {
  auto lowerOperands =
      llvm::map_to_vector(prototype.getLowerBoundOperands(), mapOperand);
  auto upperOperands =
      llvm::map_to_vector(prototype.getUpperBoundOperands(), mapOperand);
  auto loop = Loop::create(
      b, prototype.getLoc(), lowerOperands, prototype.getLowerBoundMap(),
      upperOperands, prototype.getUpperBoundMap(), prototype.getStepAsInt(),
      inits, [](OpBuilder &inner, Location loc, Value, ValueRange iterArgs) {
        affine::AffineYieldOp::create(inner, loc, iterArgs);
      });
  loop->setDiscardableAttrs(prototype->getDiscardableAttrDictionary());
  return loop;
}

static bool isTripCountDivisible(Loop loop, int64_t size) {
  return loop.hasConstantBounds() &&
         llvm::divideCeilSigned(loop.getConstantUpperBound() -
                                    loop.getConstantLowerBound(),
                                loop.getStepAsInt()) %
                 size ==
             0;
}

Loop tileLoop(Loop loop, int64_t size) {
  Builder b(loop.getLoc(), loop);
  int64_t tileStep = loop.getStepAsInt() * size;
  Loop outerLoop = buildLoopLike(b, loop, loop.getInits());
  outerLoop.setStep(tileStep);
  loop.replaceAllUsesWith(outerLoop);
  Operation *yield = outerLoop.getBody()->getTerminator();
  loop->moveBefore(yield);
  yield->setOperands(loop.getResults());
  loop.getInitsMutable().assign(outerLoop.getRegionIterArgs());

  AffineMap upperBoundMap =
      AffineMap::get(1, 0, b.getAffineDimExpr(0) + tileStep);
  SmallVector<Value> operands = {outerLoop.getInductionVar()};
  if (!isTripCountDivisible(loop, size)) {
    upperBoundMap = loop.getUpperBoundMap().shiftDims(1).insertResult(
        upperBoundMap.getResult(0), 0);
    llvm::append_range(operands, loop.getUpperBoundOperands());
  }
  loop.setLowerBound(outerLoop.getInductionVar(), b.getDimIdentityMap());
  loop.setUpperBound(operands, upperBoundMap);
  loop->setAttr(kMaxTripCountAttrName, b.getI64IntegerAttr(size));
  return outerLoop;
}

} // namespace redcheck::lowering::schedule
