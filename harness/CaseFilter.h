#ifndef REDCHECK_HARNESS_CASEFILTER_H
#define REDCHECK_HARNESS_CASEFILTER_H

#include "harness/PipelineRunner.h"

namespace redcheck::harness {

/// True if checking the case would test little: the steps under test leave the
/// program unchanged or reject it, or there are no such steps and no parallel
/// reduction would run. The steps that this runs stay cached in `runner`.
bool isUnchanged(const TestCase &testCase, PipelineRunner &runner,
                 Toolchain &toolchain);

} // namespace redcheck::harness

#endif
