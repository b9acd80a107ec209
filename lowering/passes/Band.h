#ifndef REDCHECK_LOWERING_PASSES_BAND_H
#define REDCHECK_LOWERING_PASSES_BAND_H

#include "lowering/passes/Reductions.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace redcheck::lowering {

/// The GPU processors to which the `mapping` attribute of a loop assigns its
/// iterations.
enum class GpuMapping : uint8_t { Any, Blocks, Threads, Sequential };
GpuMapping getGpuMapping(mlir::scf::ParallelOp loop);

/// Perfectly nested `scf.parallel` loops that can be collapsed into one: their
/// bounds are independent of each other, and the results of each inner loop are
/// used only as the reduction operands of its parent.
class Band {
public:
  /// Constructs the longest band that starts at `outermost`.
  explicit Band(mlir::scf::ParallelOp outermost);

  mlir::scf::ParallelOp getOutermostLoop() const { return loops.front(); }
  mlir::Block *getBody() const {
    return mlir::scf::ParallelOp(loops.back()).getBody();
  }
  llvm::SmallVector<Combiner> getCombiners() const;

  /// Builds the product of the trip counts of all loops in the band.
  mlir::Value buildTotalTripCount(Builder &b) const;

  /// Moves the body into a new `scf.for` that executes the linearized
  /// iterations `first`, `first + stride` and so on. The band is left empty,
  /// and the caller must then call `replaceWith`.
  ///
  /// The new loop reduces into `inits`. Without `inits`, it returns the partial
  /// results of its own iterations only. If it executes no iteration, a partial
  /// result is the identity, or is unspecified if the combiner has no identity.
  mlir::scf::ForOp
  moveIntoLoop(Builder &b, mlir::Value first, mlir::Value stride,
               std::optional<mlir::ValueRange> inits = std::nullopt);
  void replaceWith(mlir::ValueRange results);

private:
  llvm::SmallVector<mlir::Value> buildTripCounts(Builder &b) const;

  llvm::SmallVector<mlir::scf::ParallelOp> loops;
};

/// Replaces the band that starts at `loop` by a sequential loop.
mlir::scf::ForOp sequentializeBand(mlir::scf::ParallelOp loop);

/// Replaces every `scf.parallel` inside `root` by a sequential loop.
void sequentializeAllLoops(mlir::Operation *root);

} // namespace redcheck::lowering

#endif
