#ifndef REDCHECK_ORACLE_LOOPS_H
#define REDCHECK_ORACLE_LOOPS_H

#include "oracle/Translator.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

/// Translation of the loops and conditionals common to scf and affine.
namespace redcheck::oracle {

struct LoopRange {
  Reg lower;
  Reg upper;
  Reg step;
};

/// Translates a single-block counted loop, which may have iter_args.
void translateSequentialLoop(Translator &translator,
                             mlir::LoopLikeOpInterface loop, LoopRange range,
                             machine::Flags flags = 0);

/// Translates `loop` so that its body runs concurrently for every point of
/// `ranges`. `emitReduction` emits the code that consumes the operands of the
/// terminator after each iteration.
void translateParallelLoop(
    Translator &translator, mlir::Operation *loop,
    llvm::ArrayRef<LoopRange> ranges,
    llvm::function_ref<void(mlir::ValueRange)> emitReduction);

/// If a loop adds floats to `iterArg`, treats `result` as a sum, whose zero may
/// have either sign, even if no addition was executed.
void markResultAsSum(Translator &translator, Value iterArg, Value result);

/// Translates an if-then-else `op`, whose two regions yield its results.
void translateConditional(Translator &translator, mlir::Operation *op,
                          Reg condition);

} // namespace redcheck::oracle

#endif
