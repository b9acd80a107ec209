#ifndef REDCHECK_SHRINKER_SHRINKCANDIDATE_H
#define REDCHECK_SHRINKER_SHRINKCANDIDATE_H

#include "core/Buffer.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace redcheck::shrinker {

/// A copy of the best program that is being edited, with its inputs.
struct ShrinkCandidate {
  /// Returns `op` if it is a function definition without callers, whose type
  /// may therefore change. Otherwise returns null.
  mlir::func::FuncOp asUncalledFunction(mlir::Operation *op) const;
  /// Like `asUncalledFunction`, for the function that contains `op`.
  mlir::func::FuncOp getUncalledParent(mlir::Operation *op) const;
  /// Returns the input set to keep consistent with the parameters of
  /// `function`, or null if it has none.
  InputSet *getInputs(mlir::func::FuncOp function) const;

  /// Removes the unused argument number `variant` of `op`, if `op` is an
  /// uncalled function that has so many.
  bool removeUnusedArgument(mlir::Operation *op, unsigned variant) const;
  /// Removes unused ops and arguments. Returns false if there are none.
  bool removeDeadCode();

  mlir::ModuleOp module;
  /// The function under test. If empty, all public functions are.
  llvm::StringRef entry;
  /// The arguments of `entry`. Null if they are generated from its type.
  InputSet *inputs = nullptr;
};

/// Returns a buffer whose elements count up from `firstValue`.
Buffer makeCountingBuffer(ScalarType type, std::vector<int64_t> shape,
                          size_t firstValue);

void replaceAndErase(mlir::Operation *op, mlir::ValueRange values);

} // namespace redcheck::shrinker

#endif
