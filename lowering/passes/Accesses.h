#ifndef REDCHECK_LOWERING_PASSES_ACCESSES_H
#define REDCHECK_LOWERING_PASSES_ACCESSES_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Operation.h"

namespace redcheck::lowering {

/// One subscript of a memory access, in a canonical form that is the same for
/// affine and memref ops.
struct Subscript {
  /// A map with a single result.
  mlir::AffineMap map;
  llvm::SmallVector<mlir::Value> operands;

  std::optional<int64_t> getConstantValue() const;
  /// Returns true if no operand is defined inside `scope`.
  bool isInvariantIn(mlir::Operation *scope) const;
  /// Returns true if the subscript is an injective function of
  /// `inductionVariable` and has no other operand defined inside `scope`.
  bool isInjectiveIn(mlir::Value inductionVariable,
                     mlir::Operation *scope) const;

  bool operator==(const Subscript &) const = default;
};

/// A read or write of a memref by `op`.
struct Access {
  mlir::Operation *op;
  mlir::Value memref;
  bool isWrite;
  /// Set only for a load or store of a single element.
  std::optional<llvm::SmallVector<Subscript, 2>> subscripts;

  bool accessesSameElement(const Access &other) const {
    return subscripts && memref == other.memref &&
           subscripts == other.subscripts;
  }
};

/// The memory effects of an op and of all ops nested in it.
struct EffectSummary {
  explicit EffectSummary(mlir::Operation *root);

  llvm::SmallVector<Access> accesses;
  /// An op with an effect other than an access to a known memref, or null.
  mlir::Operation *unknownEffectOp = nullptr;
};

/// Returns the memref underlying `memref`, looking through any number of views.
mlir::Value getRootMemRef(mlir::Value memref);

bool isDefinedInside(mlir::Value value, mlir::Operation *scope);

/// Returns true if `op` calls a function that has a body, and every op in that
/// function and its transitive callees satisfies `predicate`. Returns false for
/// a recursive call.
bool allCalleeOpsSatisfy(mlir::Operation *op,
                         llvm::function_ref<bool(mlir::Operation *)> predicate);

/// Returns the functions that may be called, directly or transitively, from
/// inside an op of `root` that satisfies `predicate`.
llvm::DenseSet<mlir::Operation *>
collectTransitiveCallees(mlir::Operation *root,
                         llvm::function_ref<bool(mlir::Operation *)> predicate);

} // namespace redcheck::lowering

#endif
