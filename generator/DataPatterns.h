#ifndef REDCHECK_GENERATOR_DATAPATTERNS_H
#define REDCHECK_GENERATOR_DATAPATTERNS_H

#include "core/Buffer.h"
#include "core/SplitMix.h"

namespace redcheck::generator {

/// A description of buffer contents. Each kind is designed to expose one class
/// of miscompiled reduction.
struct DataPattern {
  enum class Kind : uint8_t {
    /// Small nonzero values, with ties. Sums and products of pairs are exact.
    Small,
    /// 1 and -1.
    Units,
    /// Distinct values of one sign, which expose a wrong identity element.
    Negative,
    Positive,
    /// Values that use every bit of the integer or of the significand.
    FullPrecision,
    /// `Small`, scaled beyond the range of every narrower float type.
    Huge,
    Tiny,
    /// A mix of zeros, infinities, NaN and integer limits.
    Extremes,
    /// Every element is the minimum, or the maximum, of the type.
    AllMinimum,
    AllMaximum,
    AllZero,
    /// Zeros of both signs. Integers are 0 or 1.
    SignedZeros,
    /// Floats between 0 and 1, such as probabilities. Integers are 0 or 1.
    Fractions,
    /// Each element is one of `values` or, with probability 1/4, `Small`.
    Constants,
    /// Every element is `values[0]`, except for one outlier per row. The
    /// outlier is `values[1]`, or a small multiple of it if it is 1 or -1. Its
    /// position depends on `phase`.
    Outliers,
    /// Each row has a unique maximum and a unique minimum. Their positions
    /// depend on `phase`, and successive phases cover every column.
    Peaks,
  };

  /// The value of the elements that a sparse pattern does not select.
  enum class Background : uint8_t {
    /// The identity of a sum and of a bitwise or.
    Zero,
    /// The identity of a bitwise and. It keeps a product exact.
    MinusOne,
    /// A large negative value, whose exponential is zero.
    Masked,
  };

  Kind kind = Kind::Small;
  /// If greater than 1, about one element in `period` follows `kind`, and the
  /// others are `background`. The phases from 0 to `period` - 1 together select
  /// every element, and phase 0 selects the first and the last.
  uint64_t period = 1;
  uint64_t phase = 0;
  Background background = Background::Zero;
  std::vector<double> values;
};

void fillPattern(Buffer &buffer, const DataPattern &pattern, SplitMix &random);

/// Fills `buffer` with values from 0 to `bound` - 1, without repetition if it
/// has at most `bound` elements.
void fillSubscripts(Buffer &buffer, int64_t bound, SplitMix &random);

/// If `pattern` is `Constants`, replaces some subscripts by the constant that
/// its phase selects, such as a padding index.
void addSentinels(Buffer &buffer, const DataPattern &pattern, SplitMix &random);

/// Fills `buffer` with non-decreasing values from 0 to `bound`, for use as
/// segment offsets.
void fillOffsets(Buffer &buffer, int64_t bound, SplitMix &random);

/// Returns the `DataPattern::period` at which a sum of `termCount` elements of
/// `Kind::Units` is exact in a float type with `precision` significand bits.
uint64_t getExactSumPeriod(uint64_t termCount, int precision);

} // namespace redcheck::generator

#endif
