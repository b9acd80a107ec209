#include "generator/DataPatterns.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace redcheck::generator {

using Kind = DataPattern::Kind;
using Background = DataPattern::Background;

/// 2^64 divided by the golden ratio. Its multiples are evenly distributed along
/// every arithmetic progression, and so along both rows and columns.
static constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

static uint64_t scaleFraction(uint64_t fraction, uint64_t bound) {
  return uint64_t((__uint128_t(fraction) * bound) >> 64);
}

/// Returns a stride that visits every index below `count` and spreads
/// consecutive visits evenly.
static uint64_t getCoprimeStride(uint64_t count) {
  uint64_t stride = scaleFraction(kGoldenRatio, count) | 1;
  while (std::gcd(stride, count) != 1)
    stride += 2;
  return stride;
}

/// Returns element `rank` of a permutation of the indices below `count` that
/// starts with the last index, followed by the first.
static uint64_t getPermutedIndex(uint64_t rank, uint64_t count) {
  rank %= count;
  return rank == 0 ? count - 1
                   : (rank - 1) * getCoprimeStride(count - 1) % (count - 1);
}

static int64_t sampleNonzero(SplitMix &random, int64_t maxMagnitude) {
  int64_t magnitude = random.nextInRange(1, maxMagnitude);
  return random.nextChance(2) ? magnitude : -magnitude;
}

static uint64_t sampleExtremeValue(ScalarType type, SplitMix &random) {
  uint64_t sign = getSignBit(getBitWidth(type));
  if (!isFloat(type))
    return random.nextElement(
        std::array<uint64_t, 5>{0, 1, sign, sign - 1, sign * 2 - 1});
  return encodeFloat(type, random.nextElement(std::array<double, 7>{
                               0.0, -0.0, 1, -2, INFINITY, -INFINITY, NAN}));
}

static uint64_t sampleFloat(Kind kind, ScalarType type, SplitMix &random) {
  uint64_t sign = getSignBit(getBitWidth(type));
  // The product of two scaled values stays in range.
  int scale = getMaxExponent(type) / 2 - 5;
  switch (kind) {
  case Kind::FullPrecision:
    return encodeFloat(type, std::ldexp(1, int(random.nextInRange(-1, 1)))) ^
           (random.next() & (sign | getBitMask(getPrecision(type) - 1)));
  case Kind::Huge:
  case Kind::Tiny:
    return encodeFloat(type, std::ldexp(double(sampleNonzero(random, 7)),
                                        kind == Kind::Huge ? scale : -scale));
  case Kind::AllMinimum:
    return encodeFloat(type, -INFINITY);
  case Kind::AllMaximum:
    return encodeFloat(type, INFINITY);
  case Kind::AllZero:
    return sign;
  case Kind::SignedZeros:
    return random.nextChance(2) ? sign : 0;
  case Kind::Fractions:
    return encodeFloat(type, double(random.nextInRange(1, 15)) / 16);
  default:
    return encodeFloat(type, double(sampleNonzero(random, 16)) / 2);
  }
}

static uint64_t sampleInteger(Kind kind, ScalarType type, SplitMix &random) {
  uint64_t sign = getSignBit(getBitWidth(type));
  switch (kind) {
  case Kind::FullPrecision:
    return random.next() & getBitMask(getBitWidth(type));
  case Kind::Huge:
    // Sums of these values overflow half the bit width, but not the full width.
    return encodeNumber(type, sampleNonzero(random, 7) *
                                  (int64_t(1) << getBitWidth(type) / 2));
  case Kind::AllMinimum:
    return sign;
  case Kind::AllMaximum:
    return sign - 1;
  case Kind::AllZero:
    return 0;
  case Kind::Fractions:
  case Kind::SignedZeros:
    return random.nextBelow(2);
  default:
    return encodeNumber(type,
                        sampleNonzero(random, kind == Kind::Tiny ? 2 : 99));
  }
}

static uint64_t sampleElement(Kind kind, ScalarType type, SplitMix &random) {
  if (type == ScalarType::I1)
    return kind == Kind::AllMinimum ||
           (kind != Kind::AllMaximum && kind != Kind::AllZero &&
            random.nextChance(2));
  if (kind == Kind::Units)
    return encodeNumber(type, sampleNonzero(random, 1));
  if (kind == Kind::Peaks)
    return encodeNumber(type, random.nextInRange(8, 24));
  // The width of an index depends on the target.
  if (type == ScalarType::Index)
    return encodeNumber(type,
                        kind == Kind::AllZero ? 0 : sampleNonzero(random, 99));
  if (kind == Kind::Extremes)
    return sampleExtremeValue(type, random);
  return isFloat(type) ? sampleFloat(kind, type, random)
                       : sampleInteger(kind, type, random);
}

/// Fills `buffer` with values that have the sign of `sign` and are as distinct
/// as the element type allows.
static void fillOneSign(Buffer &buffer, int64_t sign, SplitMix &random) {
  ScalarType type = buffer.type;
  unsigned valueBits =
      isFloat(type) ? getPrecision(type) : std::max(getBitWidth(type), 2U) - 1;
  uint64_t count = std::min<uint64_t>(buffer.size(), getBitMask(valueBits) -
                                                         2 * (valueBits > 1));
  uint64_t stride = getCoprimeStride(count);
  uint64_t value = random.nextBelow(count);
  for (size_t index = 0; index < buffer.size(); ++index) {
    buffer.set(index, encodeNumber(type, sign * int64_t(2 + value)));
    value = (value + stride) % count;
  }
}

static size_t getRowLength(const Buffer &buffer) {
  auto last = std::find_if(buffer.shape.rbegin(), buffer.shape.rend(),
                           [](int64_t size) { return size > 1; });
  return last == buffer.shape.rend() ? 1 : *last;
}

/// Stores a minimum and a maximum in each row. They are extreme in signed
/// order, in unsigned order and by magnitude. The minimum and the maximum of
/// the whole buffer each occur in only one row.
static void insertPeaks(Buffer &buffer, uint64_t phase) {
  size_t rowLength = getRowLength(buffer);
  size_t rowCount = buffer.size() / rowLength;
  for (size_t row = 0; row < rowCount; ++row) {
    // The last row gets the first rank, which selects the last column.
    uint64_t rank = phase * rowCount + (rowCount - 1 - row);
    bool hasGlobalMinimum = row == getPermutedIndex(phase ^ 1, rowCount);
    bool hasGlobalMaximum = row == getPermutedIndex(phase, rowCount);
    buffer.set(row * rowLength + getPermutedIndex(rank ^ 1, rowLength),
               encodeNumber(buffer.type, hasGlobalMinimum ? 1 : 2));
    buffer.set(row * rowLength + getPermutedIndex(rank, rowLength),
               encodeNumber(buffer.type, hasGlobalMaximum ? 127 : 120));
  }
}

/// Returns the bits of `value` in `type`. For an integer type, NaN and values
/// outside the range of int64_t become 0.
static uint64_t encodeValue(ScalarType type, double value) {
  return isFloat(type)
             ? encodeFloat(type, value)
             : encodeNumber(type,
                            std::fabs(value) < 0x1p63 ? int64_t(value) : 0);
}

static void fillOutliers(Buffer &buffer, const DataPattern &pattern,
                         SplitMix &random) {
  for (size_t index = 0; index < buffer.size(); ++index)
    buffer.set(index, encodeValue(buffer.type, pattern.values[0]));
  size_t rowLength = getRowLength(buffer);
  size_t rowCount = buffer.size() / rowLength;
  // In even phases the whole buffer has a single outlier, for reductions over
  // all dimensions.
  uint64_t rank = pattern.phase / 2;
  bool isScaled = std::fabs(pattern.values[1]) == 1;
  if (pattern.phase % 2 == 0)
    rowLength *= std::exchange(rowCount, 1);
  for (size_t row = 0; row < rowCount; ++row)
    buffer.set(
        row * rowLength + getPermutedIndex(rank * rowCount + row, rowLength),
        encodeValue(buffer.type,
                    pattern.values[1] *
                        double(isScaled ? 1 + 2 * random.nextBelow(32) : 1)));
}

static void fillSparse(Buffer &buffer, const DataPattern &pattern,
                       SplitMix &random) {
  constexpr int64_t kMaskedValue = -2048;
  ScalarType type = buffer.type;
  bool isMasked = pattern.background == Background::Masked;
  uint64_t background =
      encodeNumber(type, pattern.background == Background::Zero ? 0
                         : isMasked                             ? kMaskedValue
                                                                : -1);
  auto sampleForeground = [&]() -> uint64_t {
    if (!isFloat(type))
      return background ^
             (1ULL << random.nextBelow(std::min(getBitWidth(type), 30U)));
    if (pattern.background == Background::MinusOne)
      return encodeFloat(type, random.nextChance(2) ? 2 : 0.5);
    return sampleElement(pattern.kind, type, random);
  };
  size_t size = buffer.size();
  for (size_t index = 0; index < size; ++index) {
    uint64_t phase =
        index ? scaleFraction((size - 1 - index) * kGoldenRatio, pattern.period)
              : 0;
    buffer.set(index, phase == pattern.phase % pattern.period
                          ? sampleForeground()
                          : background);
  }
  // A fully masked row would have a uniform softmax, which is dense again, so
  // unmask one element per row.
  size_t rowLength = getRowLength(buffer);
  for (size_t row = 0; isMasked && row < size / rowLength; ++row)
    buffer.set(row * rowLength +
                   getPermutedIndex(pattern.phase + row, rowLength),
               sampleForeground());
}

void fillPattern(Buffer &buffer, const DataPattern &pattern, SplitMix &random) {
  if (buffer.size() == 0)
    return;
  if (pattern.period > 1)
    return fillSparse(buffer, pattern, random);
  if (pattern.kind == Kind::Negative || pattern.kind == Kind::Positive)
    return fillOneSign(buffer, pattern.kind == Kind::Negative ? -1 : 1, random);
  if (pattern.kind == Kind::Outliers)
    return fillOutliers(buffer, pattern, random);
  for (size_t index = 0; index < buffer.size(); ++index)
    buffer.set(
        index,
        pattern.kind == Kind::Constants && !random.nextChance(4)
            ? encodeValue(
                  buffer.type,
                  pattern.values[random.nextBelow(pattern.values.size())])
            : sampleElement(pattern.kind, buffer.type, random));
  if (pattern.kind == Kind::Peaks && buffer.size() > 1)
    insertPeaks(buffer, pattern.phase);
}

void addSentinels(Buffer &buffer, const DataPattern &pattern,
                  SplitMix &random) {
  for (size_t index = 0;
       pattern.kind == Kind::Constants && index < buffer.size(); ++index)
    if (random.nextChance(4))
      buffer.set(
          index,
          encodeValue(buffer.type,
                      pattern.values[pattern.phase % pattern.values.size()]));
}

void fillOffsets(Buffer &buffer, int64_t bound, SplitMix &random) {
  std::vector<int64_t> offsets(buffer.size());
  for (int64_t &offset : offsets)
    offset = random.nextInRange(0, bound);
  std::ranges::sort(offsets);
  for (size_t index = 0; index < buffer.size(); ++index)
    buffer.set(index, encodeNumber(buffer.type, offsets[index]));
}

void fillSubscripts(Buffer &buffer, int64_t bound, SplitMix &random) {
  uint64_t stride = getCoprimeStride(bound);
  uint64_t value = random.nextBelow(bound);
  for (size_t index = 0; index < buffer.size(); ++index) {
    buffer.set(index, encodeNumber(buffer.type, int64_t(value)));
    value = (value + stride) % bound;
  }
}

uint64_t getExactSumPeriod(uint64_t termCount, int precision) {
  return (termCount >> (precision - 1)) + 1;
}

} // namespace redcheck::generator
