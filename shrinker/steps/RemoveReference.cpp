#include "shrinker/Steps.h"

namespace redcheck::shrinker {

/// Compares with the program itself instead of a separate reference.
bool removeReference(Shrinker &shrinker) {
  return shrinker.tryChange([](TestCase &candidate) {
    return !std::exchange(candidate.reference, "").empty();
  });
}

} // namespace redcheck::shrinker
