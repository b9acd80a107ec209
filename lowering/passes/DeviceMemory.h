#ifndef REDCHECK_LOWERING_PASSES_DEVICEMEMORY_H
#define REDCHECK_LOWERING_PASSES_DEVICEMEMORY_H

#include "lowering/passes/Reductions.h"

namespace redcheck::lowering {

/// An array in device memory for values of one type, each held in its storage
/// type.
class DeviceArray {
public:
  DeviceArray(Builder &b, mlir::Type type, int64_t size);

  mlir::Value buildLoad(Builder &b, mlir::Value index) const;
  void buildStore(Builder &b, mlir::Value value, mlir::Value index) const;
  void buildFree(Builder &b) const;

protected:
  mlir::Type type;
  mlir::Value deviceBuffer;
};

/// A single element in device memory that is initialized with the init value of
/// a loop, and into which each thread block combines its partial result.
class DeviceAccumulator : DeviceArray {
public:
  DeviceAccumulator(Builder &b, mlir::Value init);

  /// Builds a non-atomic update, which is valid only for a grid of one block.
  void buildNonAtomicUpdate(Builder &b, const Combiner &combiner,
                            mlir::Value partialResult) const;
  /// Builds a `memref.atomic_rmw` if `allowNativeAtomic` is set and every
  /// device supports one for `kind`, and a `memref.generic_atomic_rmw`
  /// otherwise.
  void buildAtomicUpdate(Builder &b, const ReductionKind &kind,
                         mlir::Value partialResult,
                         bool allowNativeAtomic) const;
  mlir::Value buildReadAndFree(Builder &b) const;

private:
  mlir::Value hostBuffer;
};

} // namespace redcheck::lowering

#endif
