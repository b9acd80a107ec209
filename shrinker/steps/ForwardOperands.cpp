#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace redcheck::shrinker {

static bool forwardOperand(ShrinkCandidate &, Operation *op, unsigned variant) {
  auto view = dyn_cast<ViewLikeOpInterface>(op);
  for (Value result : op->getResults())
    for (Value operand : op->getOperands()) {
      bool isCompatible = operand.getType() == result.getType() ||
                          (view && operand == view.getViewSource());
      if (!isCompatible || result.use_empty() || variant-- != 0)
        continue;
      result.replaceAllUsesWith(operand);
      if (op->use_empty() && !op->getNumRegions())
        op->erase();
      return true;
    }
  return false;
}

/// Replaces a result by an operand of the same type, or a view by its source.
bool forwardOperands(Shrinker &shrinker) {
  return applyEdit(shrinker, forwardOperand);
}

} // namespace redcheck::shrinker
