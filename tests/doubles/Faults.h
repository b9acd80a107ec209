#ifndef REDCHECK_TESTS_DOUBLES_FAULTS_H
#define REDCHECK_TESTS_DOUBLES_FAULTS_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace redcheck::faults {

using Builder = mlir::ImplicitLocOpBuilder;
/// A rewrite of the IR nested under `root`.
using Fault = std::function<void(mlir::Operation *root)>;
/// Maps the names accepted by `plant{faults=...}` to their rewrites.
using FaultMap = llvm::StringMap<Fault>;

/// Returns a fault that calls `rewrite` on each op of type `OpType`, with the
/// builder positioned before that op.
template <typename OpType>
Fault applyToEach(const std::function<void(Builder &, OpType)> &rewrite) {
  return [rewrite](mlir::Operation *root) {
    llvm::SmallVector<OpType> ops;
    root->walk([&](OpType op) { ops.push_back(op); });
    for (OpType op : ops) {
      Builder b(op.getLoc(), op);
      rewrite(b, op);
    }
  };
}

/// Returns a fault that erases each op of type `OpType`.
template <typename OpType>
Fault eraseEach() {
  return applyToEach<OpType>([](Builder &, OpType op) { op.erase(); });
}

inline mlir::Value createIndex(Builder &b, int64_t value) {
  return mlir::arith::ConstantIndexOp::create(b, value);
}

/// Returns the faults that miscompile loops, arithmetic and atomics.
FaultMap getLoopFaults();
/// Returns the faults in GPU, SPIR-V and OpenMP lowering.
FaultMap getGpuFaults();
/// Returns rewrites that look like faults but are correct, to test for false
/// positives.
FaultMap getValidRewrites();

} // namespace redcheck::faults

#endif
