#include "shrinker/Steps.h"

namespace redcheck::shrinker {

bool runPhase(Shrinker &shrinker, Phase phase) {
  static constexpr std::array kSteps = {
#define SHRINK_STEP(function, StepPhase)                                       \
  std::pair(&(function), Phase::StepPhase),
#include "shrinker/Steps.def"
  };
  bool isChanged = false;
  for (auto [step, stepPhase] : kSteps)
    if (stepPhase == phase)
      isChanged |= step(shrinker);
  return isChanged;
}

void runAllSteps(Shrinker &shrinker) {
  runPhase(shrinker, Phase::Initial);
  for (bool isChanged = true; isChanged;) {
    isChanged = runPhase(shrinker, Phase::Config);
    isChanged |= runPhase(shrinker, Phase::Repeated);
  }
  runPhase(shrinker, Phase::Final);
}

} // namespace redcheck::shrinker
