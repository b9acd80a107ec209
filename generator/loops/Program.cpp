#include "generator/loops/Program.h"

#include "generator/loops/Walk.h"

#include <algorithm>
#include <set>

namespace redcheck::generator {

bool IndexExpr::usesInductionVariables(size_t minDepth) const {
  return std::ranges::any_of(terms, [&](const Term &term) {
    return !term.isSymbol && term.id >= minDepth;
  });
}

const Statement *Statement::getNextDimension() const {
  const Loop *inner = body.size() == 1 ? body.front().getIf<Loop>() : nullptr;
  return inner && inner->isInnerDimension ? &body.front() : nullptr;
}

const ReductionKind *adaptKindToType(const ReductionKind *kind,
                                     ScalarType type) {
  if (kind->isFloat == isFloat(type))
    return kind;
  // The table lists the integer kinds first, then the float kinds in the same
  // order.
  std::span<const ReductionKind> kinds = getReductionKinds();
  size_t integerKindCount =
      std::ranges::count(kinds, false, &ReductionKind::isFloat);
  size_t index = kind - kinds.data();
  return kind->isFloat ? &kinds[index - integerKindCount]
                       : &kinds[integerKindCount +
                                index % (kinds.size() - integerKindCount)];
}

std::vector<Id> collectAssignedVariables(const Block &block) {
  std::set<Id> ids;
  walk(block, Visitor{[&](const Update &update) {
                        if (!update.target.isInMemory)
                          ids.insert(update.target.id);
                        if (update.indexVariable)
                          ids.insert(*update.indexVariable);
                      },
                      [&](const Swap &swap) {
                        ids.insert({swap.first, swap.second});
                      }});
  return {ids.begin(), ids.end()};
}

} // namespace redcheck::generator
