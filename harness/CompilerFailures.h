#ifndef REDCHECK_HARNESS_COMPILERFAILURES_H
#define REDCHECK_HARNESS_COMPILERFAILURES_H

#include "harness/Sandbox.h"

namespace redcheck::harness {

/// Refines a crash, a hang or invalid IR in `result`, the result of `request`.
/// Withdraws the finding if the failing pass was given a program that it need
/// not handle, and narrows a hang of the external compiler down to one pass.
void refineCompilerFailure(const CheckRequest &request, CheckResult &result,
                           Sandbox &sandbox, Sandbox::HeapPolicy policy);

} // namespace redcheck::harness

#endif
