#ifndef REDCHECK_MACHINE_VALUE_H
#define REDCHECK_MACHINE_VALUE_H

#include "core/Buffer.h"

namespace redcheck::machine {

/// The kind of computation that produced a float, which determines its error
/// bound. Only reference runs that track floats use values other than `None`.
enum class Chain : uint8_t { None, Leaf, ExactSum, Sum, ExactProduct, Product };

/// The contents of one register.
struct Value {
  uint64_t bits = 0;
  ValueFlags valueFlags = kPoison;
  Chain chain = Chain::None;
  /// The remaining fields describe the chain. See Enclosure.cpp.
  int16_t lowBitExponent = 0;
  uint32_t termCount = 0;
  double magnitude = 0;
  double errorBound = 0;

  static Value fromBits(uint64_t bits) {
    return {.bits = bits, .valueFlags = 0};
  }

  void set(uint64_t newBits, ValueFlags newFlags = 0) {
    bits = newBits;
    valueFlags = newFlags;
    chain = Chain::None;
  }
};

} // namespace redcheck::machine

#endif
