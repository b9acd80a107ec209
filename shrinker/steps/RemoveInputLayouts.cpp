#include "shrinker/Steps.h"

namespace redcheck::shrinker {

/// Gives every memref argument the densest layout that its type allows.
bool removeInputLayouts(Shrinker &shrinker) {
  return shrinker.tryChange([](TestCase &candidate) {
    bool hadLayout = false;
    for (InputSet &inputs : candidate.inputs)
      for (Buffer &input : inputs)
        hadLayout |= std::exchange(input.layout, std::nullopt).has_value();
    return hadLayout;
  });
}

} // namespace redcheck::shrinker
