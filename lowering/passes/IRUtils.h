#ifndef REDCHECK_LOWERING_PASSES_IRUTILS_H
#define REDCHECK_LOWERING_PASSES_IRUTILS_H

#include "mlir/IR/Operation.h"

namespace redcheck::lowering {

/// Returns the first op in `root`, including `root`, that satisfies
/// `predicate`, or null.
mlir::Operation *findOp(auto *root,
                        llvm::function_ref<bool(mlir::Operation *)> predicate) {
  mlir::Operation *found = nullptr;
  root->walk([&](mlir::Operation *op) {
    found = predicate(op) ? op : nullptr;
    return found ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
  });
  return found;
}

} // namespace redcheck::lowering

#endif
