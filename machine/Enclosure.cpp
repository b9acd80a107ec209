#include "machine/Enclosure.h"

#include <algorithm>
#include <cmath>

// A chain has `termCount` leaves x, each known to within a radius r. Infinities
// and NaNs count as terms but do not contribute to the fields below.
//
// In a sum:
//   magnitude       the sum of |x| + r
//   errorBound      the sum of r
//   lowBitExponent  the minimum exponent of the lowest set bit of any x
//
// In a product:
//   magnitude       the product of max(1, |x| + r)
//   errorBound      the product of |x| + r, minus the product of |x|
//   lowBitExponent  the sum of the negative exponents of the lowest set bits

namespace redcheck::machine {

/// A safety factor that covers rounding errors in computing the bounds.
static constexpr double kSafetyFactor = 1 + 0x1p-16;
/// A chain whose relative error bound exceeds this value is indefinite.
static constexpr double kMaxRelativeError = 0.125;
static constexpr int kMaxLowBitExponent = 8192;

static double getUnitRoundoff(ScalarType type) {
  return std::ldexp(1, -getPrecision(type));
}

static double getSmallestSubnormal(ScalarType type) {
  return std::ldexp(1, getMinExponent(type) - getPrecision(type) + 1);
}

/// Returns an upper bound on (1 + u)^(termCount - 1) - 1, where u is the unit
/// roundoff. The bound is valid as long as it is at most `kMaxRelativeError`.
static double getRelativeErrorBound(uint32_t termCount, ScalarType type) {
  double linear = (std::max(termCount, 1U) - 1) * getUnitRoundoff(type);
  return linear * (1 + linear);
}

/// Returns the exponent of the lowest set bit of `number`, or
/// `kMaxLowBitExponent` if `number` is zero or not finite.
static int getLowBitExponent(double number) {
  if (number == 0 || !std::isfinite(number))
    return kMaxLowBitExponent;
  int exponent = 0;
  auto significand = static_cast<uint64_t>(
      std::ldexp(std::fabs(std::frexp(number, &exponent)), 53));
  return exponent - 53 + std::countr_zero(significand);
}

static double getFiniteMagnitude(const Value &value, ScalarType type) {
  double number = decodeFloat(type, value.bits);
  return std::isfinite(number) ? std::fabs(number) : 0;
}

static bool isSum(const Value &value) {
  return value.chain == Chain::Sum || value.chain == Chain::ExactSum;
}

static bool isProduct(const Value &value) {
  return value.chain == Chain::Product || value.chain == Chain::ExactProduct;
}

/// Returns the radius of a product chain. It also covers the case where
/// contraction omits the last rounding.
static double getProductRadius(const Value &value, ScalarType type) {
  double relativeError = getRelativeErrorBound(value.termCount, type);
  double underflowError =
      value.termCount * getSmallestSubnormal(type) * value.magnitude;
  double absoluteValue = getFiniteMagnitude(value, type) + underflowError;
  return (value.errorBound +
          2 * relativeError * (absoluteValue + value.errorBound) +
          2 * underflowError) *
         (1 + 4 * relativeError) * kSafetyFactor;
}

double getRadius(const Value &value, ScalarType type) {
  if (value.chain == Chain::None || value.chain == Chain::ExactSum ||
      value.chain == Chain::ExactProduct ||
      !std::isfinite(decodeFloat(type, value.bits)))
    return 0;
  if (value.chain == Chain::Leaf)
    return value.errorBound;
  // A single operation on two exact operands has only one correct result.
  if (value.termCount <= 2 && value.errorBound == 0)
    return 0;
  if (value.chain == Chain::Product)
    return getProductRadius(value, type);
  return (value.errorBound +
          2 * getRelativeErrorBound(value.termCount, type) * value.magnitude) *
         kSafetyFactor;
}

void closeChain(Value &value, ScalarType type) {
  value.errorBound = getRadius(value, type);
  value.chain = value.errorBound > 0 ? Chain::Leaf : Chain::None;
}

static Value toSumChain(Value value, ScalarType type) {
  if (isSum(value))
    return value;
  double number = decodeFloat(type, value.bits);
  value.errorBound = value.chain == Chain::Product && std::isfinite(number)
                         ? getProductRadius(value, type)
                         : getRadius(value, type);
  value.chain = value.errorBound == 0 ? Chain::ExactSum : Chain::Sum;
  // Adding an exact zero never rounds.
  value.termCount = number != 0 || value.errorBound != 0;
  value.magnitude = getFiniteMagnitude(value, type) + value.errorBound;
  value.lowBitExponent = int16_t(getLowBitExponent(number));
  return value;
}

static Value toProductChain(Value value, ScalarType type) {
  if (isProduct(value))
    return value;
  value.errorBound = getRadius(value, type);
  value.chain = value.errorBound == 0 ? Chain::ExactProduct : Chain::Product;
  value.termCount = 1;
  value.magnitude =
      std::max(1.0, getFiniteMagnitude(value, type) + value.errorBound);
  value.lowBitExponent =
      int16_t(std::min(0, getLowBitExponent(decodeFloat(type, value.bits))));
  return value;
}

static uint32_t addTermCounts(const Value &a, const Value &b) {
  return std::min<uint64_t>(uint64_t(a.termCount) + b.termCount, UINT32_MAX);
}

/// Marks the inexact chain `result` indefinite if some evaluation order may
/// overflow, or if its relative error bound exceeds `kMaxRelativeError`.
static void markIndefiniteIfUnbounded(Value &result, ScalarType type) {
  double relativeError = getRelativeErrorBound(result.termCount, type);
  if (relativeError > kMaxRelativeError ||
      result.magnitude * (1 + relativeError) * kSafetyFactor >
          getLargestFinite(type))
    result.valueFlags |= kIndefinite;
}

void encloseSum(Value &result, const Value &a, const Value &b,
                ScalarType type) {
  Value lhs = toSumChain(a, type);
  Value rhs = toSumChain(b, type);
  result.termCount = addTermCounts(lhs, rhs);
  result.magnitude = lhs.magnitude + rhs.magnitude;
  result.errorBound = lhs.errorBound + rhs.errorBound;
  result.lowBitExponent = std::min(lhs.lowBitExponent, rhs.lowBitExponent);
  // Every partial sum is a multiple of 2^lowBitExponent and at most
  // `magnitude`.
  bool isExact = lhs.chain == Chain::ExactSum && rhs.chain == Chain::ExactSum &&
                 result.magnitude <= getLargestFinite(type) &&
                 result.magnitude <
                     std::ldexp(1, result.lowBitExponent + getPrecision(type));
  result.chain = isExact ? Chain::ExactSum : Chain::Sum;
  if (!isExact)
    markIndefiniteIfUnbounded(result, type);
}

void encloseProduct(Value &result, const Value &a, const Value &b,
                    ScalarType type) {
  Value lhs = toProductChain(a, type);
  Value rhs = toProductChain(b, type);
  double x = getFiniteMagnitude(a, type);
  double y = getFiniteMagnitude(b, type);
  result.termCount = addTermCounts(lhs, rhs);
  result.magnitude = lhs.magnitude * rhs.magnitude;
  result.lowBitExponent = int16_t(
      std::max(lhs.lowBitExponent + rhs.lowBitExponent, -kMaxLowBitExponent));
  result.errorBound = 0;
  if (lhs.errorBound > 0 || rhs.errorBound > 0) {
    // The computed partial products may have underflowed.
    double minSubnormal = getSmallestSubnormal(type);
    result.errorBound =
        lhs.errorBound * (y + rhs.termCount * minSubnormal * rhs.magnitude) +
        rhs.errorBound * (x + lhs.termCount * minSubnormal * lhs.magnitude) +
        lhs.errorBound * rhs.errorBound + minSubnormal;
  }
  // No partial product has more significant bits than the full product, and
  // `lowBitExponent` and `magnitude` bound the range of all of them.
  bool isInRange = result.lowBitExponent >= getMinExponent(type) &&
                   result.magnitude <= getLargestFinite(type);
  bool isExact = lhs.chain == Chain::ExactProduct &&
                 rhs.chain == Chain::ExactProduct && isInRange &&
                 std::fma(x, y, -getFiniteMagnitude(result, type)) == 0;
  result.chain = isExact ? Chain::ExactProduct : Chain::Product;
  if (isExact)
    return;
  markIndefiniteIfUnbounded(result, type);
  // An infinite factor produces NaN in any order where a partial product is
  // zero.
  if (!std::isfinite(decodeFloat(type, result.bits)))
    result.valueFlags |= kIndefinite;
}

void encloseLeaf(Value &result, ScalarType type, double error, double ulps) {
  if (error == 0 && ulps == 0)
    return;
  double number = decodeFloat(type, result.bits);
  double maxMagnitude = std::fabs(number) + error;
  double ulp = std::max(2 * getUnitRoundoff(type) * maxMagnitude,
                        getSmallestSubnormal(type));
  result.chain = Chain::Leaf;
  result.errorBound = (error + (ulps + 1) * ulp) * kSafetyFactor;
  if (std::isnan(number) && error == 0)
    return;
  if (!(std::fabs(number) + result.errorBound <= getLargestFinite(type)))
    result.valueFlags |= kIndefinite;
}

} // namespace redcheck::machine
