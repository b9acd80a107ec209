#include "core/ReductionKind.h"

#include <algorithm>
#include <cmath>

namespace redcheck {

static constexpr auto kReductionKinds = std::to_array<ReductionKind>({
    {"arith.addi", false, Identity::Zero, "add", "addi"},
    {"arith.muli", false, Identity::One, "mul", ""},
    {"arith.minsi", false, Identity::SignedMax, "minsi", "mins"},
    {"arith.maxsi", false, Identity::SignedMin, "maxsi", "maxs"},
    {"arith.minui", false, Identity::AllOnes, "minui", "minu"},
    {"arith.maxui", false, Identity::Zero, "maxui", "maxu"},
    {"arith.andi", false, Identity::AllOnes, "and", "andi"},
    {"arith.ori", false, Identity::Zero, "or", "ori"},
    {"arith.xori", false, Identity::Zero, "xor", "xori"},
    {"arith.addf", true, Identity::NegativeZero, "add", ""},
    {"arith.mulf", true, Identity::One, "mul", ""},
    {"arith.minimumf", true, Identity::PositiveInfinity, "minimumf", ""},
    {"arith.maximumf", true, Identity::NegativeInfinity, "maximumf", ""},
    {"arith.minnumf", true, Identity::NaN, "minnumf", ""},
    {"arith.maxnumf", true, Identity::NaN, "maxnumf", ""},
});

std::span<const ReductionKind> getReductionKinds() { return kReductionKinds; }

const ReductionKind *findReductionKind(std::string_view opName) {
  const auto *kind =
      std::ranges::find(kReductionKinds, opName, &ReductionKind::op);
  return kind == kReductionKinds.end() ? nullptr : kind;
}

uint64_t ReductionKind::getIdentityBits(ScalarType type) const {
  unsigned width = getBitWidth(type);
  switch (identity) {
  case Identity::Zero:
    return 0;
  case Identity::One:
    return encodeNumber(type, 1);
  case Identity::AllOnes:
    return getBitMask(width);
  case Identity::SignedMin:
  case Identity::NegativeZero:
    return getSignBit(width);
  case Identity::SignedMax:
    return getSignBit(width) - 1;
  case Identity::NegativeInfinity:
    return encodeFloat(type, -INFINITY);
  case Identity::PositiveInfinity:
    return encodeFloat(type, INFINITY);
  case Identity::NaN:
    return encodeFloat(type, NAN);
  }
  __builtin_unreachable();
}

} // namespace redcheck
