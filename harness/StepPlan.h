#ifndef REDCHECK_HARNESS_STEPPLAN_H
#define REDCHECK_HARNESS_STEPPLAN_H

#include "harness/Toolchain.h"

/// Each function requires that `target` is available.
namespace redcheck::harness {

/// Returns the non-empty steps that take a program to `target`.
std::vector<PipelineStep> planSteps(const TestConfig &config, Target target,
                                    Toolchain &toolchain);

/// Returns the steps up to and including the last one under test.
std::vector<PipelineStep> planStepsUnderTest(const TestConfig &config,
                                             Target target,
                                             Toolchain &toolchain);

/// Like `planSteps`, but with a separate step for each pass.
std::vector<PipelineStep> planSinglePasses(const TestConfig &config,
                                           Target target, Toolchain &toolchain);

} // namespace redcheck::harness

#endif
