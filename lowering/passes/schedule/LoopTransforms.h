#ifndef REDCHECK_LOWERING_PASSES_SCHEDULE_LOOPTRANSFORMS_H
#define REDCHECK_LOWERING_PASSES_SCHEDULE_LOOPTRANSFORMS_H

#include "lowering/passes/Reductions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

/// The loop transformations that implement the steps of a schedule. Facts about
/// a loop are stored in its attributes, so that they are preserved when the
/// loop is cloned.
namespace redcheck::lowering::schedule {

using Loop = mlir::affine::AffineForOp;

inline constexpr llvm::StringLiteral kScheduleAttrName = "redcheck.schedule";
inline constexpr llvm::StringLiteral kLoopNameAttrName = "redcheck.loop";
/// Marks a loop for which every element written anywhere in the nest is
/// accessed for only one value of the induction variable. Such a loop may
/// execute its iterations in any order and at any depth of the nest.
inline constexpr llvm::StringLiteral kIndependentAttrName =
    "redcheck.independent";
/// An upper bound on the trip count of the loop.
inline constexpr llvm::StringLiteral kMaxTripCountAttrName =
    "redcheck.most_trips";
/// Marks a loop that is to be parallelized after all other steps.
inline constexpr llvm::StringLiteral kParallelAttrName = "redcheck.parallel";

/// Emits an "illegal schedule" error that names `loop`. The caller appends the
/// reason.
mlir::InFlightDiagnostic emitLoopError(Loop loop);

/// Builds an empty loop that has the attributes, bounds and step of `prototype`
/// and yields its iter_args unchanged. The bound operands are mapped through
/// `mapOperand`.
Loop buildLoopLike(
    Builder &b, Loop prototype, mlir::ValueRange inits,
    llvm::function_ref<mlir::Value(mlir::Value)> mapOperand = std::identity());

/// Wraps `loop` in a loop over tiles of `size` iterations, and returns the new
/// loop. `loop` then iterates over one tile. This is always legal.
Loop tileLoop(Loop loop, int64_t size);

/// Unrolls `loop` by `factor`, with a remainder loop for the remaining
/// iterations. If `shouldJam` is set, the copies of each inner loop are fused.
mlir::LogicalResult unrollLoop(Loop loop, int64_t factor, bool shouldJam);

/// Permutes a loop nest. In `nest`, each loop is directly nested in the
/// previous one. `order` lists the same loops in their new order.
mlir::LogicalResult permuteLoops(llvm::ArrayRef<Loop> nest,
                                 llvm::ArrayRef<Loop> order);

/// Converts `loop` to an `affine.parallel`, or to an `scf.parallel` if
/// `affine.parallel` does not support one of its reduction kinds.
mlir::LogicalResult parallelizeLoop(Loop loop);

} // namespace redcheck::lowering::schedule

#endif
