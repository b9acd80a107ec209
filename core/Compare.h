#ifndef REDCHECK_CORE_COMPARE_H
#define REDCHECK_CORE_COMPARE_H

#include "core/Outcome.h"

namespace redcheck {

/// An output whose value differs between two runs.
struct OutputMismatch {
  /// The name of the output, such as "result 0" or "argument 1[2, 3]".
  std::string location;
  std::string expected;
  std::string actual;
  /// Set if the output is a memref argument.
  std::optional<size_t> argumentIndex;

  std::string format() const {
    return location + ": expected " + expected + ", got " + actual;
  }
  bool operator==(const OutputMismatch &) const = default;
  void serialize(auto &archive) {
    archive(location, expected, actual, argumentIndex);
  }
};

struct Comparison {
  /// Ordered by increasing severity.
  enum class Result : uint8_t { Match, Undecided, Mismatch };
  Result result = Result::Match;
  /// The first mismatch with the highest severity.
  OutputMismatch mismatch;

  bool isMatch() const { return result == Result::Match; }
};

/// Checks whether `actual` refines `expected`. Poison in `expected` matches any
/// value, and its other flags and radii define which other values are legal.
/// NaN payloads are ignored. Requires that neither run faulted.
Comparison compareOutcomes(const Outcome &expected, const Outcome &actual);

} // namespace redcheck

#endif
