#include "shrinker/Steps.h"
#include "testcase/ConfigOptions.h"

namespace redcheck::shrinker {

static void removeArgumentOverlap(TestCase &testCase) {
  for (InputSet &inputs : testCase.inputs)
    for (Buffer &input : inputs)
      input.sharedOffset.reset();
}

/// Restores the default of each shrinkable option, and of the options of the
/// reference lowering.
bool resetOptions(Shrinker &shrinker) {
  bool isChanged = false;
  for (const ConfigOption &option : getConfigOptions())
    if (option.isShrinkable && !option.isDefault(shrinker.getBest().config))
      isChanged |= shrinker.tryChange([&](TestCase &candidate) {
        option.reset(candidate.config);
        if (candidate.config.aliasArgs != shrinker.getBest().config.aliasArgs)
          removeArgumentOverlap(candidate);
        return true;
      });
  isChanged |= shrinker.tryChange([](TestCase &candidate) {
    return candidate.config.isLowered() &&
           candidate.config.resetLoweringOptions();
  });
  return isChanged;
}

} // namespace redcheck::shrinker
