#ifndef REDCHECK_LOWERING_PASSES_SPECULATION_H
#define REDCHECK_LOWERING_PASSES_SPECULATION_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

/// Queries that determine whether a computation can be executed speculatively.
namespace redcheck::lowering {

/// Returns true if `op` is a loop with constant bounds and at least one
/// iteration.
bool isKnownNonEmptyLoop(mlir::Operation *op);

/// Returns true if `map`, or a bound of `loop`, has a constant divisor that is
/// not positive. MLIR cannot lower such a map.
bool hasNonPositiveDivisor(mlir::AffineMap map);
bool hasNonPositiveDivisor(mlir::affine::AffineForOp loop);

/// Returns true if `map` is defined for all operand values.
bool isDefinedForAllOperands(mlir::AffineMap map);

/// Returns true if the bounds of `loop` are neither poison nor undefined, even
/// if the loop is not reached. Block arguments and loaded values are assumed to
/// be defined.
bool hasDefinedBounds(mlir::affine::AffineForOp loop);

} // namespace redcheck::lowering

#endif
