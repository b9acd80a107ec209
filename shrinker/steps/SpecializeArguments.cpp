#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace redcheck::shrinker {

/// Folds constant operands into the bound maps of `loop`.
static void foldLoopBounds(affine::AffineForOp loop) {
  AffineMap lowerMap = loop.getLowerBoundMap();
  SmallVector<Value> lowerOperands(loop.getLowerBoundOperands());
  affine::canonicalizeMapAndOperands(&lowerMap, &lowerOperands);
  loop.setLowerBound(lowerOperands, lowerMap);
  AffineMap upperMap = loop.getUpperBoundMap();
  SmallVector<Value> upperOperands(loop.getUpperBoundOperands());
  affine::canonicalizeMapAndOperands(&upperMap, &upperOperands);
  loop.setUpperBound(upperOperands, upperMap);
}

static bool specializeArgument(ShrinkCandidate &candidate, Operation *op,
                               unsigned variant) {
  func::FuncOp function = candidate.asUncalledFunction(op);
  InputSet *inputs = function ? candidate.getInputs(function) : nullptr;
  if (!inputs)
    return false;
  for (auto [argument, input] : llvm::zip(function.getArguments(), *inputs)) {
    auto memref = dyn_cast<MemRefType>(argument.getType());
    bool isDynamic =
        memref ? !memref.hasStaticShape() : argument.getType().isIndex();
    if (!isDynamic || argument.use_empty() || variant-- != 0)
      continue;
    auto builder =
        ImplicitLocOpBuilder::atBlockBegin(op->getLoc(), &function.front());
    if (memref) {
      argument.setType(
          MemRefType(MemRefType::Builder(memref).setShape(input.shape)));
      function.setType(builder.getFunctionType(
          function.front().getArgumentTypes(), function.getResultTypes()));
    } else {
      argument.replaceAllUsesWith(
          arith::ConstantIndexOp::create(builder, int64_t(input.get(0))));
      function.walk(foldLoopBounds);
    }
    return true;
  }
  return false;
}

/// Replaces an index argument by its input value, and gives a dynamic memref
/// argument the static shape of its input.
bool specializeArguments(Shrinker &shrinker) {
  return applyEdit(shrinker, specializeArgument);
}

} // namespace redcheck::shrinker
