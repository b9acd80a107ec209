#ifndef REDCHECK_MACHINE_FLOATOPS_H
#define REDCHECK_MACHINE_FLOATOPS_H

#include "machine/Program.h"

/// Steps on floats of `type`: dst = a op b, rounded to nearest even. When the
/// run tracks floats, each result also gets its enclosure.
namespace redcheck::machine {

Step addFloat;
Step subFloat;
Step mulFloat;
Step divFloat;
/// dst = a * b + c, rounded once.
Step fmaFloat;
/// Sets `kUnspecifiedZeroSign` on dst if it is zero and the float rules allow a
/// zero sum to have either sign.
Step allowEitherZeroSign;
Step negFloat;
Step absFloat;
Step copySign;

/// These return NaN if either operand is NaN, and order -0 before +0.
Step minimumFloat;
Step maximumFloat;
/// These ignore a NaN operand, and may return either zero if both are zeros.
Step minNumFloat;
Step maxNumFloat;

/// dst = whether the relation of a to b is in `aux`.
Step compareFloat;

/// Conversions from the type `aux` to `type`.
Step floatToFloat;
Step intToFloat;
/// Rounds toward zero. An out-of-range value yields poison, or saturates with
/// `kHardwareSemantics`.
Step floatToInt;
Step bitcast;
Step flushSubnormal;
/// Rounds the f64 value a to `type`, emulating an approximate instruction. An
/// exactly representable value is unchanged. Any other value gets an error of
/// 2^`imm` (relative if `aux` is set, omitted if `imm` is 0), and the result
/// always differs from the correctly rounded one.
Step roundApproximately;

constexpr Op convert(Step *run, ScalarType from, ScalarType to,
                     Flags flags = 0) {
  return {run, to, static_cast<uint8_t>(from), flags};
}

/// The assumptions and transformations that the fast-math flags of an op allow.
inline constexpr uint8_t kAssumeNoNaN = 1;
inline constexpr uint8_t kAssumeNoInfinity = 2;
inline constexpr uint8_t kIgnoreZeroSign = 4;
/// The op may be rewritten using identities of real arithmetic.
inline constexpr uint8_t kAllowRewrites = 8;
/// The op may be replaced by an approximation.
inline constexpr uint8_t kAllowApproximation = 16;
/// The op may flush subnormals to zero.
inline constexpr uint8_t kAllowFlushing = 32;
/// Adds value flags to dst, the result of an op, by applying the fast-math
/// flags in `aux` to the float a, which is an operand of the op or dst itself.
Step applyFastMath;

} // namespace redcheck::machine

#endif
