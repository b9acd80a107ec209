#include "machine/Comparisons.h"

#include "machine/FloatOps.h"
#include "machine/IntegerOps.h"

namespace redcheck::machine {

/// Returns the relation named by the last two letters of `predicate`, or 0 if
/// they name none.
static Relation parseRelation(std::string_view predicate) {
  static constexpr auto kRelations =
      std::to_array<std::pair<std::string_view, Relation>>({
          {"eq", kEqual},
          {"ne", kLess | kGreater},
          {"lt", kLess},
          {"le", kLess | kEqual},
          {"gt", kGreater},
          {"ge", kGreater | kEqual},
      });
  for (auto [name, relation] : kRelations)
    if (predicate.ends_with(name))
      return relation;
  return 0;
}

Op getIntegerComparison(std::string_view predicate, ScalarType type) {
  Relation relation = parseRelation(predicate);
  return {relation ? compareInt : nullptr, type, relation,
          predicate.starts_with('u') ? kUnsigned : Flags()};
}

Op getFloatComparison(std::string_view predicate, ScalarType type) {
  Relation relation = parseRelation(predicate);
  if (predicate == "ord" || predicate == "true")
    relation = kLess | kEqual | kGreater;
  if (predicate.starts_with('u') || predicate == "true")
    relation |= kUnordered;
  return {relation || predicate == "false" ? compareFloat : nullptr, type,
          relation};
}

} // namespace redcheck::machine
