#include "lowering/passes/Reductions.h"
#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

using namespace mlir;

namespace redcheck::shrinker {

static bool replaceCombinerWithSum(ShrinkCandidate &, Operation *op,
                                   unsigned variant) {
  const ReductionKind *kind = lowering::getReductionKind(op);
  if (variant || !kind)
    return false;
  const ReductionKind *sum =
      findReductionKind(kind->isFloat ? "arith.addf" : "arith.addi");
  if (kind == sum)
    return false;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  replaceAndErase(op, lowering::buildCombine(builder, *sum, op->getOperand(0),
                                             op->getOperand(1)));
  return true;
}

/// Replaces each combiner by an addition.
bool replaceCombinersWithSums(Shrinker &shrinker) {
  return applyEdit(shrinker, replaceCombinerWithSum, ChangeKind::Substitution);
}

} // namespace redcheck::shrinker
