#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

using namespace mlir;

namespace redcheck::shrinker {

static bool removeAttribute(ShrinkCandidate &, Operation *op,
                            unsigned variant) {
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    if (variant-- == 0)
      return op->removeDiscardableAttr(attribute.getName()) != nullptr;
    // Other arrays, such as a mapping, must keep their length.
    auto schedule = dyn_cast<ArrayAttr>(attribute.getValue());
    if (!schedule || attribute.getName() != "redcheck.schedule")
      continue;
    if (variant < schedule.size()) {
      SmallVector<Attribute> steps(schedule.getValue());
      steps.erase(steps.begin() + variant);
      op->setDiscardableAttr(attribute.getName(),
                             ArrayAttr::get(op->getContext(), steps));
      return true;
    }
    variant -= schedule.size();
  }
  return false;
}

/// Removes discardable attributes, and single steps of a loop schedule.
bool removeAttributes(Shrinker &shrinker) {
  return applyEdit(shrinker, removeAttribute);
}

} // namespace redcheck::shrinker
