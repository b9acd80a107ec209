#include "core/ScalarType.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace redcheck {

static constexpr uint64_t kHalfSignBit = 0x8000;

static uint64_t getHalfInfinityBits(ScalarType type) {
  return (kHalfSignBit - 1) & ~getBitMask(getPrecision(type) - 1);
}

double decodeHalf(ScalarType type, uint64_t bits) {
  int fractionBits = getPrecision(type) - 1;
  uint64_t magnitude = bits & (kHalfSignBit - 1);
  double value = magnitude == getHalfInfinityBits(type) ? INFINITY : NAN;
  if (magnitude < getHalfInfinityBits(type)) {
    // Subnormals share the scale of the first binade.
    int binade = std::max(static_cast<int>(magnitude >> fractionBits), 1) - 1;
    uint64_t significand = magnitude - (uint64_t(binade) << fractionBits);
    value = std::ldexp(static_cast<double>(significand),
                       getMinExponent(type) + binade - fractionBits);
  }
  return bits & kHalfSignBit ? -value : value;
}

uint64_t encodeHalf(ScalarType type, double value) {
  int fractionBits = getPrecision(type) - 1;
  uint64_t sign = std::signbit(value) ? kHalfSignBit : 0;
  if (std::isnan(value))
    return sign | getHalfInfinityBits(type) | getSignBit(fractionBits);
  if (std::isinf(value))
    return sign | getHalfInfinityBits(type);
  int exponent = std::max(std::ilogb(value), getMinExponent(type));
  auto significand = static_cast<uint64_t>(
      std::nearbyint(std::ldexp(std::fabs(value), fractionBits - exponent)));
  // A significand that rounded up to a power of two carries into the exponent.
  uint64_t magnitude =
      (uint64_t(exponent - getMinExponent(type)) << fractionBits) + significand;
  return sign | std::min(magnitude, getHalfInfinityBits(type));
}

double getLargestFinite(ScalarType type) {
  return decodeFloat(type, encodeFloat(type, INFINITY) - 1);
}

std::string formatScalar(ScalarType type, uint64_t bits) {
  if (type == ScalarType::I1)
    return std::to_string(bits);
  if (!isFloat(type))
    return std::to_string(signExtend(bits, getBitWidth(type)));
  double value = decodeFloat(type, bits);
  if (std::isnan(value))
    return "nan";
  std::array<char, 32> digits{};
  char *end =
      type == ScalarType::F64
          ? std::to_chars(digits.begin(), digits.end(), value).ptr
          : std::to_chars(digits.begin(), digits.end(), float(value)).ptr;
  std::string text(digits.data(), end);
  if (std::isfinite(value) && text.find('.') == std::string::npos)
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

std::string formatLiteral(ScalarType type, uint64_t bits) {
  if (type == ScalarType::I1)
    return bits ? "true" : "false";
  std::string text = formatScalar(type, bits);
  if (!isFloat(type))
    return text;
  // MLIR parses a decimal literal as a double first, which may round twice.
  double parsed = 0;
  std::from_chars(text.data(), text.data() + text.size(), parsed);
  if (std::isfinite(parsed) && encodeFloat(type, parsed) == bits)
    return text;
  std::array<char, 16> digits{};
  char *end = std::to_chars(digits.begin(), digits.end(), bits, 16).ptr;
  return "0x" + std::string(digits.data(), end);
}

} // namespace redcheck
