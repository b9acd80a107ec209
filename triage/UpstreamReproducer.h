#ifndef REDCHECK_TRIAGE_UPSTREAMREPRODUCER_H
#define REDCHECK_TRIAGE_UPSTREAMREPRODUCER_H

#include "harness/Sandbox.h"
#include "testcase/Failure.h"

namespace redcheck::triage {

/// Builds a `main` function for `reproducer`, and returns it if running it
/// through the upstream lowering shows the wrong result of `failure`.
std::optional<UpstreamReproducer>
findUpstreamReproducer(const TestCase &reproducer, const Diagnostic &failure,
                       harness::Sandbox &sandbox);

} // namespace redcheck::triage

#endif
