#ifndef REDCHECK_TRIAGE_NARROWCASE_H
#define REDCHECK_TRIAGE_NARROWCASE_H

#include "testcase/CheckResult.h"
#include "testcase/TestCase.h"

#include "mlir/IR/MLIRContext.h"

namespace redcheck::triage {

/// Returns `request` as a reproducer with only the target, the function, the
/// input set and the schedule that gave `result`, and with cheaper options.
CheckRequest narrowToFailure(CheckRequest request, const CheckResult &result);

/// Like `narrowToFailure`, but also reprints a program that was not generated,
/// since it may be bytecode or have a header.
CheckRequest narrowAndReprint(CheckRequest request, const CheckResult &result,
                              mlir::MLIRContext &context);

} // namespace redcheck::triage

#endif
