#ifndef REDCHECK_LOWERING_PASSES_DEPENDENCEANALYSIS_H
#define REDCHECK_LOWERING_PASSES_DEPENDENCEANALYSIS_H

#include "lowering/passes/Accesses.h"

namespace redcheck::lowering {

/// Proves that memory accesses refer to different elements.
class DependenceAnalysis {
public:
  /// Call sites inside `scope` are analyzed. If `disjointArgs` is set, all
  /// other callers are assumed to pass disjoint memrefs.
  DependenceAnalysis(mlir::Operation *scope, bool disjointArgs)
      : scope(scope), disjointArgs(disjointArgs) {}

  bool areDisjoint(mlir::Value left, mlir::Value right,
                   unsigned depth = 0) const;
  bool areDisjointAccesses(const Access &left, const Access &right) const;
  /// Returns true if `memref` is a function argument that a caller may have
  /// deallocated before the call.
  bool mayBeFreedByCaller(mlir::Value memref) const;

  /// Returns null if every element written during the execution of `nest` is
  /// accessed for only one value of `inductionVariable`. Otherwise returns an
  /// op that prevents the proof. Dependences between accesses to the same
  /// memref in `ignoredMemRefs` are ignored.
  mlir::Operation *
  findConflictingOp(mlir::BlockArgument inductionVariable,
                    mlir::Operation *nest,
                    llvm::ArrayRef<mlir::Value> ignoredMemRefs = {}) const;

private:
  bool callersPassDisjointMemRefs(mlir::BlockArgument left,
                                  mlir::BlockArgument right,
                                  unsigned depth) const;

  mlir::Operation *scope;
  bool disjointArgs;
  /// Caches the results of `callersPassDisjointMemRefs`, which walks `scope`
  /// and is queried for each pair of accesses.
  mutable llvm::DenseMap<std::tuple<mlir::Value, mlir::Value, unsigned>, bool>
      disjointArgumentCache;
};

} // namespace redcheck::lowering

#endif
