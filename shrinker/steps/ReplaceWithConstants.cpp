#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace redcheck::shrinker {

static bool replaceWithConstant(ShrinkCandidate &, Operation *op,
                                unsigned variant) {
  if (variant > 1 || op->getNumResults() != 1 ||
      op->hasTrait<OpTrait::ConstantLike>() ||
      !op->getResult(0).getType().isIntOrIndex())
    return false;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Value constant = arith::ConstantOp::create(
      builder, builder.getIntegerAttr(op->getResult(0).getType(), variant));
  replaceAndErase(op, constant);
  return true;
}

/// Replaces an integer result by 0 or 1.
bool replaceWithConstants(Shrinker &shrinker) {
  return applyEdit(shrinker, replaceWithConstant);
}

} // namespace redcheck::shrinker
