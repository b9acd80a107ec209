#ifndef REDCHECK_CORE_SCALARTYPE_H
#define REDCHECK_CORE_SCALARTYPE_H

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace redcheck {

/// The type of a scalar. Values are stored as their bit pattern, zero-extended
/// to 64 bits.
enum class ScalarType : uint8_t {
  I1,
  I8,
  I16,
  I32,
  I64,
  Index,
  F16,
  BF16,
  F32,
  F64
};

struct ScalarInfo {
  std::string_view name;
  uint8_t width;
  /// The number of significand bits, including the implicit bit. 0 for
  /// integers.
  uint8_t precision;
};

inline constexpr std::array<ScalarInfo, 10> kScalarInfo{{{"i1", 1, 0},
                                                         {"i8", 8, 0},
                                                         {"i16", 16, 0},
                                                         {"i32", 32, 0},
                                                         {"i64", 64, 0},
                                                         {"index", 64, 0},
                                                         {"f16", 16, 11},
                                                         {"bf16", 16, 8},
                                                         {"f32", 32, 24},
                                                         {"f64", 64, 53}}};

constexpr const ScalarInfo &getScalarInfo(ScalarType type) {
  return kScalarInfo[static_cast<size_t>(type)];
}
constexpr std::string_view stringifyScalarType(ScalarType type) {
  return getScalarInfo(type).name;
}
constexpr unsigned getBitWidth(ScalarType type) {
  return getScalarInfo(type).width;
}
constexpr unsigned getByteWidth(ScalarType type) {
  return (getBitWidth(type) + 7) / 8;
}
constexpr bool isFloat(ScalarType type) { return type >= ScalarType::F16; }
constexpr int getPrecision(ScalarType type) {
  return getScalarInfo(type).precision;
}
/// Returns the exponent of the largest finite value of the float type `type`.
constexpr int getMaxExponent(ScalarType type) {
  return (1 << (getBitWidth(type) - getPrecision(type) - 1)) - 1;
}
/// Returns the exponent of the smallest normal value of the float type `type`.
constexpr int getMinExponent(ScalarType type) {
  return 1 - getMaxExponent(type);
}

/// Returns the integer type of `width` bits, which must be 1, 8, 16, 32 or 64.
constexpr ScalarType getIntegerScalarType(unsigned width) {
  return width == 1 ? ScalarType::I1
                    : static_cast<ScalarType>(std::countr_zero(width) - 2);
}

constexpr uint64_t getBitMask(unsigned width) { return ~0ULL >> (64 - width); }
constexpr uint64_t getSignBit(unsigned width) { return 1ULL << (width - 1); }
constexpr int64_t signExtend(uint64_t bits, unsigned width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

double decodeHalf(ScalarType type, uint64_t bits);
uint64_t encodeHalf(ScalarType type, double value);

/// Converts `bits` to a double, which is exact for every float type.
inline double decodeFloat(ScalarType type, uint64_t bits) {
  if (type == ScalarType::F32)
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (type == ScalarType::F64)
    return std::bit_cast<double>(bits);
  return decodeHalf(type, bits);
}

/// Returns the bits of `value` rounded to `type`, to nearest with ties to even.
inline uint64_t encodeFloat(ScalarType type, double value) {
  if (type == ScalarType::F32)
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (type == ScalarType::F64)
    return std::bit_cast<uint64_t>(value);
  return encodeHalf(type, value);
}

/// Returns the bits of `value` converted to the integer or float type `type`.
inline uint64_t encodeNumber(ScalarType type, int64_t value) {
  return isFloat(type)
             ? encodeFloat(type, static_cast<double>(value))
             : static_cast<uint64_t>(value) & getBitMask(getBitWidth(type));
}

double getLargestFinite(ScalarType type);

/// Formats an integer as a signed decimal, and a float as the shortest decimal
/// that parses back to `bits`.
std::string formatScalar(ScalarType type, uint64_t bits);

/// Formats `bits` as an MLIR literal, without a type suffix.
std::string formatLiteral(ScalarType type, uint64_t bits);

} // namespace redcheck

#endif
