#ifndef REDCHECK_LOWERING_PASSES_REDUCTIONS_H
#define REDCHECK_LOWERING_PASSES_REDUCTIONS_H

#include "core/ReductionKind.h"

#include "mlir/IR/Builders.h"

/// Utilities for matching and building reductions.
namespace redcheck::lowering {

using Builder = mlir::ImplicitLocOpBuilder;

std::optional<ScalarType> getScalarType(mlir::Type type);
/// Returns true if reductions of `type` have a known identity and `type` fits
/// in a storage type.
bool isReducibleType(mlir::Type type);

/// Returns the reduction kind that `op` implements, or null.
const ReductionKind *getReductionKind(mlir::Operation *op);
/// Returns the reduction kind of `combiner` if it consists of a single op
/// applied to its arguments, or null.
const ReductionKind *getReductionKind(mlir::Region &combiner);
/// Returns the reduction kind that the GPU dialect calls `name` for values of
/// `type`.
const ReductionKind &getReductionKindByGpuName(llvm::StringRef name,
                                               mlir::Type type);

mlir::TypedAttr getIdentityAttr(const ReductionKind &kind, mlir::Type type);
mlir::Value buildCombine(Builder &b, const ReductionKind &kind,
                         mlir::Value left, mlir::Value right);
/// Clones the single-block region `combiner` with `left` and `right` as its
/// arguments.
mlir::Value buildCombine(Builder &b, mlir::Region &combiner, mlir::Value left,
                         mlir::Value right);

/// A reference to one region of an `scf.reduce`. The region must outlive this
/// object.
struct Combiner {
  explicit Combiner(mlir::Region &region)
      : region(&region), kind(getReductionKind(region)) {}

  /// Combines `left` and `right`. A known kind is built without the original
  /// op's flags, which may not hold after reordering.
  mlir::Value buildCombination(Builder &b, mlir::Value left,
                               mlir::Value right) const {
    return kind ? buildCombine(b, *kind, left, right)
                : buildCombine(b, *region, left, right);
  }

  mlir::Region *region;
  /// Null if the combiner has no known identity.
  const ReductionKind *kind;
};

/// Returns the storage type of `type`: i32 or i64. Every target supports
/// shuffles, atomics and workgroup memory for these two types, so values of
/// other types are converted to one of them.
mlir::IntegerType getStorageType(mlir::Type type);
mlir::Value convertToStorageType(Builder &b, mlir::Value value);
mlir::Value convertFromStorageType(Builder &b, mlir::Value storedValue,
                                   mlir::Type type);

mlir::MemRefType getWorkgroupArrayType(int64_t size, mlir::Type elementType);

mlir::Value buildIndex(Builder &b, int64_t value);
/// Builds an `scf.if` that yields the value built by `buildThen` if `condition`
/// is true, and `elseValue` otherwise.
mlir::Value buildIfElse(Builder &b, mlir::Value condition,
                        llvm::function_ref<mlir::Value()> buildThen,
                        mlir::Value elseValue);
/// Builds an `scf.if` that executes the ops built by `buildBody` only if `id`
/// is 0.
void buildIfZero(Builder &b, mlir::Value id,
                 llvm::function_ref<void()> buildBody);

} // namespace redcheck::lowering

#endif
