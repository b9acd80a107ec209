#ifndef REDCHECK_SHRINKER_STEPS_H
#define REDCHECK_SHRINKER_STEPS_H

#include "shrinker/Shrinker.h"

namespace redcheck::shrinker {

/// When a step runs in `runAllSteps`.
enum class Phase : uint8_t {
  /// Once, before all other steps.
  Initial,
  /// These two alternate until neither changes the case. `Config` steps do not
  /// edit the program.
  Config,
  Repeated,
  /// Once, at the end. These steps may expose another bug of the same pass,
  /// which further shrinking would follow.
  Final,
};

// Each step returns whether it changed the best case.
#define SHRINK_STEP(function, Phase) bool function(Shrinker &shrinker);
#include "shrinker/Steps.def"

/// Runs each step of `phase` once. Returns whether any changed the best case.
bool runPhase(Shrinker &shrinker, Phase phase);

void runAllSteps(Shrinker &shrinker);

} // namespace redcheck::shrinker

#endif
