#ifndef REDCHECK_CORE_BUFFER_H
#define REDCHECK_CORE_BUFFER_H

#include "core/ScalarType.h"

#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace redcheck {

/// A bitmask of the flags below, which describe a value beyond its bit pattern.
using ValueFlags = uint8_t;
inline constexpr ValueFlags kPoison = 1;
/// Another legal evaluation order or rounding may produce any other value.
inline constexpr ValueFlags kIndefinite = 2;
/// The value is a zero whose sign may depend on the evaluation order.
inline constexpr ValueFlags kUnspecifiedZeroSign = 4;
/// The value depends on a float op. Only set if `RunOptions::floatValueFlags`
/// requests it.
inline constexpr ValueFlags kFromFloat = 8;

/// The offset and strides of a memref, in elements.
struct StridedLayout {
  int64_t offset = 0;
  std::vector<int64_t> strides;

  bool operator==(const StridedLayout &) const = default;
  void serialize(auto &archive) { archive(offset, strides); }
};

/// A scalar, or the elements of a vector or memref in row-major order.
struct Buffer {
  ScalarType type = ScalarType::I32;
  /// Empty for a scalar, and for a memref of rank 0.
  std::vector<int64_t> shape;
  std::vector<uint8_t> bytes;
  /// The flags of each element. Empty if no element has flags.
  std::vector<ValueFlags> elementFlags;
  /// For each element, the maximum distance to the result of any other legal
  /// evaluation. Empty if all radii are 0.
  std::vector<double> radii;
  /// Set for a memref argument that overlaps other arguments: its element
  /// offset in the allocation that all such arguments of the same element type
  /// share. Where arguments overlap, the contents of the later one take
  /// precedence.
  std::optional<uint32_t> sharedOffset = std::nullopt;
  /// The offset and strides of a memref argument whose type has a dynamic
  /// offset or dynamic strides. If unset, the layout is as dense as the type
  /// allows.
  std::optional<StridedLayout> layout = std::nullopt;

  static Buffer createZeroed(ScalarType type, std::vector<int64_t> shape);
  static Buffer createScalar(ScalarType type, uint64_t bits);

  size_t size() const { return bytes.size() / getByteWidth(type); }
  uint64_t get(size_t index) const {
    uint64_t bits = 0;
    std::memcpy(&bits, &bytes[index * getByteWidth(type)], getByteWidth(type));
    return bits;
  }
  void set(size_t index, uint64_t bits) {
    std::memcpy(&bytes[index * getByteWidth(type)], &bits, getByteWidth(type));
  }
  ValueFlags getValueFlags(size_t index) const {
    return elementFlags.empty() ? 0 : elementFlags[index];
  }
  double getRadius(size_t index) const {
    return radii.empty() ? 0 : radii[index];
  }
  /// Sets the flags and the radius of element `index`, each only if nonzero.
  void annotate(size_t index, ValueFlags valueFlags, double radius);

  /// Formats element `index` for display, as a number or "poison".
  std::string format(size_t index) const;
  /// Like `format`, but appends " +/- " and the radius if it is nonzero.
  std::string formatEnclosure(size_t index) const;
  /// Formats the elements in nested brackets. Elements after the first `limit`
  /// are replaced by an ellipsis.
  std::string formatAll(size_t limit = SIZE_MAX) const;
  /// Formats the buffer as an MLIR attribute, such as `7 : i32` or `dense<[1,
  /// 2]> : tensor<2xi32>`. If `sharedOffset` or `layout` is set, wraps it in
  /// `{at = 1, offset = 2, strides = [3], data = ...}`.
  std::string toAttribute() const;
  /// Returns only the `dense<...>` part of the attribute.
  std::string toDenseLiteral() const;
  /// Formats the subscripts of element `index`, such as "[1, 2]". Returns an
  /// empty string for a scalar.
  std::string formatSubscripts(size_t index) const;

  bool operator==(const Buffer &) const = default;
  void serialize(auto &archive) {
    archive(type, shape, bytes, elementFlags, radii, sharedOffset, layout);
  }
};

/// The arguments of one call.
using InputSet = std::vector<Buffer>;

int64_t getElementCount(std::span<const int64_t> shape);
std::vector<int64_t> getRowMajorStrides(std::span<const int64_t> shape);
/// Formats a shaped type, such as "4x?xf32". A negative size is dynamic.
std::string formatShape(std::span<const int64_t> shape, ScalarType type);

} // namespace redcheck

#endif
