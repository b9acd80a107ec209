#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace redcheck::shrinker {
namespace {

/// A loop range that starts at 0.
struct SimpleRange {
  int64_t upperBound;
  int64_t step;
  /// The upper bound is a function argument rather than a constant.
  bool isVariable;
};

} // namespace

/// Returns the upper bound of `loop` if it is a constant or a single value.
static std::optional<OpFoldResult> getUpperBound(LoopLikeOpInterface loop) {
  auto affineLoop = dyn_cast<affine::AffineForOp>(*loop);
  if (affineLoop && affineLoop.getUpperBoundMap().getNumResults() == 1 &&
      isa<AffineSymbolExpr>(affineLoop.getUpperBoundMap().getResult(0)))
    return affineLoop.getUpperBoundOperands().back();
  return loop.getSingleUpperBound();
}

/// True if `loop` has `range` on `inputs`, as far as that is known.
static bool hasRange(LoopLikeOpInterface loop, SimpleRange range,
                     func::FuncOp function, const InputSet *inputs) {
  std::optional<OpFoldResult> lower = loop.getSingleLowerBound();
  std::optional<OpFoldResult> upper = getUpperBound(loop);
  if (!lower || !isZeroInteger(*lower) || !upper ||
      getConstantIntValue(*loop.getSingleStep()) != range.step)
    return false;
  if (std::optional<int64_t> constant = getConstantIntValue(*upper))
    return !range.isVariable && constant == range.upperBound;
  auto argument = dyn_cast<BlockArgument>(cast<Value>(*upper));
  bool isKnown = argument && inputs && argument.getOwner() == &function.front();
  return range.isVariable &&
         (!isKnown || int64_t((*inputs)[argument.getArgNumber()].get(0)) ==
                          range.upperBound);
}

static void setRange(Operation *loop, SimpleRange range, func::FuncOp function,
                     InputSet *inputs) {
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(loop->getLoc(), &function.front());
  Value upperBound;
  if (range.isVariable) {
    (void)function.insertArgument(function.getNumArguments(),
                                  builder.getIndexType(), nullptr,
                                  loop->getLoc());
    upperBound = function.getArguments().back();
    if (inputs)
      inputs->push_back(
          Buffer::createScalar(ScalarType::Index, range.upperBound));
  }
  if (auto affineLoop = dyn_cast<affine::AffineForOp>(loop)) {
    affineLoop.setConstantLowerBound(0);
    affineLoop.setConstantUpperBound(range.upperBound);
    affineLoop.setStep(range.step);
    if (upperBound)
      affineLoop.setUpperBound(upperBound, builder.getSymbolIdentityMap());
    return;
  }
  auto buildConstant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  loop->setOperands(0, 3,
                    {buildConstant(0),
                     upperBound ? upperBound : buildConstant(range.upperBound),
                     buildConstant(range.step)});
}

static bool simplifyLoopRange(ShrinkCandidate &candidate, Operation *op,
                              unsigned variant) {
  if (!isa<scf::ForOp, scf::ParallelOp, affine::AffineForOp>(op))
    return false;
  func::FuncOp function = candidate.getUncalledParent(op);
  auto loop = cast<LoopLikeOpInterface>(op);
  std::optional<Value> inductionVariable = loop.getSingleInductionVar();
  if (!function || !inductionVariable ||
      !inductionVariable->getType().isIndex())
    return false;
  InputSet *inputs = candidate.getInputs(function);
  for (int64_t step : {1, 2})
    for (bool isVariable : {false, true})
      for (int64_t tripCount : {2, 3, 4, 5, 1, 0, -1, -2, -3, -4}) {
        SimpleRange range{tripCount > 0 ? tripCount * step : tripCount, step,
                          isVariable};
        // The remaining ranges are no simpler than the current one.
        if (hasRange(loop, range, function, inputs))
          return false;
        if (variant-- == 0) {
          setRange(op, range, function, inputs);
          return true;
        }
      }
  return false;
}

/// Replaces the bounds and the step of a loop all at once, since a bug often
/// depends on the remainder of the trip count.
bool simplifyLoopRanges(Shrinker &shrinker) {
  return applyEdit(shrinker, simplifyLoopRange);
}

} // namespace redcheck::shrinker
