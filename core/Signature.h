#ifndef REDCHECK_CORE_SIGNATURE_H
#define REDCHECK_CORE_SIGNATURE_H

#include "core/Buffer.h"

#include <vector>

namespace redcheck {

/// Marks a dynamic size, stride or offset. Equal to
/// `mlir::ShapedType::kDynamic`.
inline constexpr int64_t kDynamic = INT64_MIN;

/// The layout of a memref within its allocation, in elements.
struct MemRefLayout {
  int64_t offset = 0;
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;

  /// Returns the minimum element count of the allocation, saturated to
  /// UINT64_MAX.
  uint64_t getExtent() const;
};

/// The type of a scalar, a vector or a memref.
struct ValueType {
  ScalarType type = ScalarType::I32;
  std::vector<int64_t> shape;
  bool isMemRef = false;
  bool isRanked = true;
  /// The offset and strides of a memref. Empty `strides` means row-major.
  int64_t offset = 0;
  std::vector<int64_t> strides;

  /// If false, the type has a layout, and its dynamic strides may have any
  /// value. If true, they follow from the sizes.
  bool hasIdentityLayout = true;

  /// Returns the densest layout that this type allows for `sizes`.
  MemRefLayout computeLayout(std::vector<int64_t> sizes) const;
  /// Returns the layout of the argument `input`, using `input.layout` if set.
  MemRefLayout computeLayout(const Buffer &input) const;
  /// Returns true if a memref with `layout` is a valid value of this type.
  bool acceptsLayout(const MemRefLayout &layout) const;

  bool operator==(const ValueType &) const = default;
};

using Signature = std::vector<ValueType>;

/// A mutable `memref.global`.
struct GlobalVariable {
  std::string name;
  ScalarType type = ScalarType::I32;
  std::vector<int64_t> shape;
  /// True if code outside the function under test can read it.
  bool isObservable = false;
};

/// Returns the minimum element count of the allocation of memref argument
/// `index`.
uint64_t getAllocationExtent(const Signature &signature, const InputSet &inputs,
                             size_t index);

/// Makes the memref arguments of each element type overlap. `variant` selects
/// their order and the distance between their offsets.
void overlapArguments(const Signature &signature, InputSet &inputs,
                      size_t variant);

} // namespace redcheck

#endif
