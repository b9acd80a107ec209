#ifndef REDCHECK_TRIAGE_FAILURESIGNATURE_H
#define REDCHECK_TRIAGE_FAILURESIGNATURE_H

#include "testcase/Failure.h"

#include "mlir/IR/MLIRContext.h"

namespace redcheck::triage {

/// Computes the signature of a shrunk failure from its reproducer, its output
/// and its diagnostic.
FailureSignature computeSignature(const Failure &failure,
                                  mlir::MLIRContext &context);

} // namespace redcheck::triage

#endif
