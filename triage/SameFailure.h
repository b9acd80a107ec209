#ifndef REDCHECK_TRIAGE_SAMEFAILURE_H
#define REDCHECK_TRIAGE_SAMEFAILURE_H

#include "core/Diagnostic.h"

namespace redcheck::triage {

/// Returns a key that distinguishes the causes of crashes and of invalid IR
/// without shrinking: the crash signature, the violated invariant, or the
/// normalized text of the assertion or verifier error. Returns an empty string
/// for other verdicts.
std::string getCauseKey(const Diagnostic &failure);

/// True if `candidate` has the verdict and the cause key of `original`, and no
/// other suspect passes. The two may come from different programs.
bool isSameFailure(const Diagnostic &original, const Diagnostic &candidate);

/// True if `isSameFailure` holds, and the suspect passes, the input set and the
/// run details are equal. `left` and `right` must come from two compilations of
/// one program.
bool isIdenticalFailure(const Diagnostic &left, const Diagnostic &right);

/// True if `isIdenticalFailure` holds, and a failing run is also reported in
/// the same way, including the location and the values of a fault. Locations
/// differ between an external compiler and the linked MLIR.
bool isIndistinguishable(const Diagnostic &left, const Diagnostic &right);

} // namespace redcheck::triage

#endif
