#ifndef REDCHECK_ORACLE_DIALECTS_CONTROLFLOW_H
#define REDCHECK_ORACLE_DIALECTS_CONTROLFLOW_H

#include "oracle/Translator.h"

/// Translation rules for the calls and branches of any dialect.
namespace redcheck::oracle {

void translateCall(Translator &translator, mlir::Operation *op);
void translateReturn(Translator &translator, mlir::Operation *op);
void translateBranch(Translator &translator, mlir::Operation *op);
void translateConditionalBranch(Translator &translator, mlir::Operation *op);
void translateUnreachable(Translator &translator, mlir::Operation *op);

} // namespace redcheck::oracle

#endif
