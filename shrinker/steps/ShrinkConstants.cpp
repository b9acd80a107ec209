#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace redcheck::shrinker {

/// Returns simpler values than `value` that are at least `minimum`, the
/// simplest first.
static SmallVector<int64_t> getSimplerValues(int64_t value,
                                             int64_t minimum = INT64_MIN) {
  return llvm::filter_to_vector(
      std::array<int64_t, 8>{0, 1, -1, 2, 3, 4, value / 2, value - (value > 0)},
      [&](int64_t simpler) {
        return simpler >= minimum &&
               (value < 0 ? simpler > value : simpler >= 0 && simpler < value);
      });
}

static bool shrinkConstantOp(arith::ConstantOp constant, unsigned variant) {
  auto attribute = dyn_cast<IntegerAttr>(constant.getValue());
  if (!attribute || attribute.getType().isInteger(1))
    return false;
  SmallVector<int64_t> values =
      getSimplerValues(attribute.getValue().trySExtValue().value_or(0));
  if (variant >= values.size())
    return false;
  constant.setValueAttr(IntegerAttr::get(attribute.getType(), values[variant]));
  return true;
}

static bool shrinkAffineLoop(affine::AffineForOp loop, unsigned variant) {
  auto selectValue = [&](int64_t value,
                         int64_t minimum) -> std::optional<int64_t> {
    for (int64_t simpler : getSimplerValues(value, minimum))
      if (variant-- == 0)
        return simpler;
    return std::nullopt;
  };
  if (loop.hasConstantUpperBound())
    if (auto bound = selectValue(loop.getConstantUpperBound(), -1)) {
      loop.setConstantUpperBound(*bound);
      return true;
    }
  if (loop.hasConstantLowerBound())
    if (auto bound = selectValue(loop.getConstantLowerBound(), -1)) {
      loop.setConstantLowerBound(*bound);
      return true;
    }
  std::optional<int64_t> step = selectValue(loop.getStepAsInt(), 1);
  if (step)
    loop.setStep(*step);
  return step.has_value();
}

/// Moves integer constants, and the constant bounds and steps of affine loops,
/// towards zero.
bool shrinkConstants(Shrinker &shrinker) {
  return applyEdit(shrinker,
                   [](ShrinkCandidate &, Operation *op, unsigned variant) {
                     if (auto constant = dyn_cast<arith::ConstantOp>(op))
                       return shrinkConstantOp(constant, variant);
                     auto loop = dyn_cast<affine::AffineForOp>(op);
                     return loop && shrinkAffineLoop(loop, variant);
                   });
}

} // namespace redcheck::shrinker
