#include "testcase/TestConfig.h"

namespace redcheck {

bool TestConfig::resetLoweringOptions() {
  const TestConfig defaults;
  bool isChanged = gpuOptions.text != defaults.gpuOptions.text ||
                   openMpOptions.text != defaults.openMpOptions.text ||
                   optimize != defaults.optimize;
  gpuOptions = defaults.gpuOptions;
  openMpOptions = defaults.openMpOptions;
  optimize = defaults.optimize;
  return isChanged;
}

} // namespace redcheck
