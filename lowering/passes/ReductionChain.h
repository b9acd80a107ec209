#ifndef REDCHECK_LOWERING_PASSES_REDUCTIONCHAIN_H
#define REDCHECK_LOWERING_PASSES_REDUCTIONCHAIN_H

#include "lowering/passes/Reductions.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace redcheck::lowering {

/// The ops through which a loop iteration updates an iter_arg that is a
/// reduction. The intermediate values have no other uses, so the contributions
/// of the iterations may be combined in any order.
struct ReductionChain {
  /// Follows `iterArg` of an `scf.for` or `affine.for` through combiners of a
  /// single kind, selects, conditionals and inner loops. Returns std::nullopt
  /// if `iterArg` is not a reduction.
  static std::optional<ReductionChain> matchChain(mlir::BlockArgument iterArg);

  /// Removes the overflow, `nnan` and `ninf` flags from the combiners. Must be
  /// called before reordering the reduction: a reordered sum may wrap or
  /// overflow, and an identity may be NaN or infinite.
  void dropPoisonFlags() const;
  /// Rewrites the chain to compute only the contribution of a single iteration.
  /// Builds the identity with `b` if it is needed.
  void isolateContribution(Builder &b) const;

  mlir::BlockArgument iterArg;
  const ReductionKind *kind = nullptr;
  llvm::SmallVector<mlir::Operation *> combiners;
};

/// Returns the chain of each iter_arg of `loop`, or std::nullopt if any of them
/// is not a reduction.
std::optional<llvm::SmallVector<ReductionChain>>
matchReductionChains(mlir::Operation *loop);

/// Replaces `loop` by an `scf.parallel` with one reduction for each of
/// `chains`. The iterations must be independent, and the induction variable
/// must be a signed index.
mlir::scf::ParallelOp
convertToScfParallel(mlir::scf::ForOp loop,
                     llvm::ArrayRef<ReductionChain> chains);

} // namespace redcheck::lowering

#endif
