#include "shrinker/Steps.h"

namespace redcheck::shrinker {

/// Replaces the target by the interpreter, which needs no lowering.
bool switchToInterpreter(Shrinker &shrinker) {
  return shrinker.tryChange([](TestCase &candidate) {
    TestConfig &config = candidate.config;
    if (!config.hasNamedStage())
      config.resetLoweringOptions();
    std::vector<Target> interpreter = {Target::Interp};
    return std::exchange(config.targets, interpreter) != interpreter;
  });
}

} // namespace redcheck::shrinker
