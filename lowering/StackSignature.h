#ifndef REDCHECK_LOWERING_STACKSIGNATURE_H
#define REDCHECK_LOWERING_STACKSIGNATURE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

/// A stack signature names the innermost frames of a crashed compiler, such as
/// "mlir::f < mlir::g". It is the same in every run of one build.
namespace redcheck::lowering {

/// Returns the signature for the return addresses of a fork of this process.
std::string getStackSignature(llvm::ArrayRef<void *> returnAddresses);

/// Returns the signature of the stack dump that an LLVM tool prints without a
/// symbolizer, or an empty string if `log` has none.
std::string parseStackSignature(llvm::StringRef log);

/// Returns the summary line of a sanitizer report in `log`, or an empty string.
/// The exit status does not show a report, since a sanitizer may continue.
std::string findSanitizerReport(llvm::StringRef log);

} // namespace redcheck::lowering

#endif
