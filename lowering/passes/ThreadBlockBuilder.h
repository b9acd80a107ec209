#ifndef REDCHECK_LOWERING_PASSES_THREADBLOCKBUILDER_H
#define REDCHECK_LOWERING_PASSES_THREADBLOCKBUILDER_H

#include "lowering/passes/Band.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace redcheck::lowering {

bool containsParallelLoop(mlir::Block *block);

/// Builds code that all threads of a one-dimensional thread block execute
/// cooperatively.
class ThreadBlockBuilder {
public:
  ThreadBlockBuilder(mlir::gpu::LaunchOp launch, int64_t blockSize)
      : launch(launch), threadId(launch.getThreadIds().x),
        blockSize(blockSize) {}

  /// Returns true if `distributeBlock` supports the ops in `block`.
  static bool canDistribute(mlir::Block *block);

  /// Rewrites `block`, which is written to execute once, for execution by all
  /// threads. Every thread computes the same values, only thread 0 writes to
  /// memory, and the iterations of the innermost parallel loops are distributed
  /// over the threads.
  void distributeBlock(mlir::Block &block);

  /// Reduces `partialResult` over the thread block and returns the result in
  /// every thread. Only the first `activeThreadCount` threads need a valid
  /// `partialResult`.
  mlir::Value buildBlockReduction(Builder &b, const Combiner &combiner,
                                  mlir::Value partialResult,
                                  mlir::Value activeThreadCount);

private:
  void guardWrites(llvm::ArrayRef<mlir::Operation *> writes) const;
  void distributeLoop(mlir::scf::ParallelOp loop);

  mlir::gpu::LaunchOp launch;
  mlir::Value threadId;
  int64_t blockSize;
};

} // namespace redcheck::lowering

#endif
