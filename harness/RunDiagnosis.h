#ifndef REDCHECK_HARNESS_RUNDIAGNOSIS_H
#define REDCHECK_HARNESS_RUNDIAGNOSIS_H

#include "harness/CheckContext.h"

namespace redcheck::harness {

/// Attributes `failure`, a finding of the code that `trace` produced, to a pass
/// or to the driver. Returns a verdict that is no finding if a limit of the
/// device explains `failingRun`.
Diagnostic diagnoseRunFailure(CheckContext &context, const LoweringTrace &trace,
                              const Binaries &binaries, Diagnostic failure,
                              const Outcome &failingRun);

} // namespace redcheck::harness

#endif
