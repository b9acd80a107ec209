#ifndef REDCHECK_GENERATOR_SIGNATUREINPUTS_H
#define REDCHECK_GENERATOR_SIGNATUREINPUTS_H

#include "core/Signature.h"
#include "generator/DataPatterns.h"

namespace redcheck::generator {

/// The maximum size in bytes of one generated input set.
inline constexpr uint64_t kMaxInputBytes = 256 << 20;

/// A value for each size variable of an `ArgumentSpace`.
using SizeAssignment = std::vector<int64_t>;

/// The parameters that, together with the random stream, determine an input
/// set.
struct InputRequest {
  SizeAssignment sizes;
  DataPattern pattern;
  /// Integer buffers hold valid subscripts instead of `pattern`.
  bool usesSubscripts = false;
  /// If nonzero, the exclusive upper bound of the subscripts. Otherwise they
  /// are in bounds for every dimension.
  int64_t subscriptBound = 0;
  /// The subscripts are non-decreasing, like segment offsets.
  bool sortsSubscripts = false;
  /// Integer scalars other than indices follow `pattern` instead of `sizes`.
  bool treatsScalarsAsData = false;
  /// Dynamic offsets are nonzero, and dynamic strides leave gaps.
  bool padsLayouts = false;
};

/// The possible arguments of a function for which only the signature is known.
class ArgumentSpace {
public:
  /// A dynamic dimension, or an integer scalar that may be a size or a bound.
  struct SizeVariable {
    size_t argumentIndex = 0;
    /// Unset for a scalar.
    std::optional<size_t> dim;
  };

  explicit ArgumentSpace(Signature signature);

  const std::vector<SizeVariable> &getVariables() const { return variables; }
  /// Returns the distinct static dimension sizes greater than 1 of the memref
  /// arguments, in ascending order.
  std::vector<int64_t> getStaticSizes() const;
  /// Returns true if some argument has a dynamic offset or stride that the
  /// caller chooses.
  bool hasDynamicLayout() const;

  std::vector<int64_t> getShape(size_t argumentIndex,
                                const SizeAssignment &sizes) const;
  double countBytes(const SizeAssignment &sizes) const;

  /// Returns the input set for `request`. The function may have undefined
  /// behavior on it.
  InputSet makeInputSet(const InputRequest &request, SplitMix &random) const;

private:
  Signature signature;
  std::vector<SizeVariable> variables;
};

} // namespace redcheck::generator

#endif
