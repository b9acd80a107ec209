#ifndef REDCHECK_CORE_REDUCTIONKIND_H
#define REDCHECK_CORE_REDUCTIONKIND_H

#include "core/ScalarType.h"

#include <span>

namespace redcheck {

/// The neutral element of a reduction, independent of the element type.
enum class Identity : uint8_t {
  Zero,
  One,
  AllOnes,
  SignedMin,
  SignedMax,
  NegativeZero,
  NegativeInfinity,
  PositiveInfinity,
  NaN
};

/// An associative and commutative combiner. The generator and the passes share
/// the table of kinds. The oracle does not use it, so that it checks them
/// independently.
struct ReductionKind {
  std::string_view op;
  bool isFloat;
  Identity identity;
  /// The `gpu.all_reduce` kind.
  std::string_view gpuKind;
  /// The `memref.atomic_rmw` kind. Empty unless every target supports it.
  std::string_view atomicKind;

  uint64_t getIdentityBits(ScalarType type) const;
};

std::span<const ReductionKind> getReductionKinds();

/// Returns the kind whose combiner op is `opName`, or null if there is none.
const ReductionKind *findReductionKind(std::string_view opName);

} // namespace redcheck

#endif
