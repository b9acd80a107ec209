#ifndef REDCHECK_TRIAGE_FLAKINESSCHECK_H
#define REDCHECK_TRIAGE_FLAKINESSCHECK_H

#include "harness/Sandbox.h"

namespace redcheck::triage {

/// True if the case is a finding in a newly executed compiler process. A
/// failure may depend on addresses or on stack contents, which all forks of one
/// process share.
bool failsInNewProcess(const CheckRequest &request, harness::Sandbox &sandbox);

/// True if `reproducer` gives the failure in `expected` repeatedly, each time
/// in a new sandbox process and with the default options.
bool failsReliably(const TestCase &reproducer, const CheckResult &expected,
                   harness::Sandbox &sandbox);

} // namespace redcheck::triage

#endif
