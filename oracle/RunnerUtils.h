#ifndef REDCHECK_ORACLE_RUNNERUTILS_H
#define REDCHECK_ORACLE_RUNNERUTILS_H

#include "oracle/Translator.h"

namespace redcheck::oracle {

/// Translates a call to the function `name` of `mlir-runner`'s runtime
/// libraries.
void translateRuntimeCall(Translator &translator, mlir::Operation *call,
                          llvm::StringRef name);

void emitPrintText(Translator &translator, std::string text);
void emitPrintScalar(Translator &translator, Reg value, ScalarType type,
                     bool isUnsigned);

} // namespace redcheck::oracle

#endif
