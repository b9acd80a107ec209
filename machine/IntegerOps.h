#ifndef REDCHECK_MACHINE_INTEGEROPS_H
#define REDCHECK_MACHINE_INTEGEROPS_H

#include "machine/Program.h"

/// Steps on integers of `type`: dst = a op b. Operands are signed unless
/// `kUnsigned` is set. The result is poison if a no-wrap flag or `kExact` is
/// violated.
namespace redcheck::machine {

Step addInt;
Step subInt;
Step mulInt;
/// Index arithmetic. `RunOptions::affineWraps` selects the result on overflow.
Step addAffine;
Step mulAffine;
/// dst = the upper half of the double-width product.
Step mulHighInt;
Step powInt;

/// Division by zero and overflow are undefined behaviour, or yield poison with
/// `kHardwareSemantics`.
Step divInt;
Step ceilDivInt;
Step floorDivInt;
/// The result has the sign of a. If the quotient overflows, the result is an
/// indefinite 0.
Step remInt;
/// The result has the sign of b.
Step modInt;

/// With `kHardwareSemantics`, the result is defined if one operand is a defined
/// absorbing element, even if the other is poison.
Step andInt;
Step orInt;
Step xorInt;

/// A shift amount of at least the bit width yields poison, or shifts out all
/// bits with `kHardwareSemantics`.
Step shiftLeft;
Step shiftRight;

Step minInt;
Step maxInt;
/// dst = whether the relation of a to b is in `aux`.
Step compareInt;

Step absInt;
Step countLeadingZeros;
Step countTrailingZeros;
Step countOnes;
/// Extends or truncates from the type `aux` to `type`.
Step resizeInt;

constexpr Op resize(ScalarType from, ScalarType to, Flags flags = 0) {
  return {resizeInt, to, static_cast<uint8_t>(from), flags};
}

} // namespace redcheck::machine

#endif
