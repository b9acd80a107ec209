#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

namespace redcheck::shrinker {

/// Removes unused function arguments one at a time.
bool removeArguments(Shrinker &shrinker) {
  return applyEdit(shrinker, [](ShrinkCandidate &candidate, mlir::Operation *op,
                                unsigned variant) {
    return candidate.removeUnusedArgument(op, variant);
  });
}

} // namespace redcheck::shrinker
