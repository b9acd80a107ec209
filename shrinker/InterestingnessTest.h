#ifndef REDCHECK_SHRINKER_INTERESTINGNESSTEST_H
#define REDCHECK_SHRINKER_INTERESTINGNESSTEST_H

#include "core/Diagnostic.h"
#include "testcase/TestCase.h"

namespace redcheck::shrinker {

/// How a candidate differs from the best case so far.
enum class ChangeKind : uint8_t {
  /// Parts of the case were removed, and nothing was added.
  Removal,
  /// Some ops or types were replaced.
  Substitution,
  /// The candidate starts from intermediate IR of the pipeline, so its loops
  /// may differ.
  Isolation,
};

/// Decides whether a smaller case still reproduces the failure.
class InterestingnessTest {
public:
  struct Result {
    bool isInteresting = false;
    /// The cost of the test, in units of one quick check. It must not depend on
    /// the clock.
    size_t cost = 1;
  };

  virtual ~InterestingnessTest() = default;

  /// The shrinker adopts every candidate that is interesting.
  virtual Result evaluate(const TestCase &candidate, ChangeKind change) = 0;
  /// Returns the failure of the last interesting case.
  virtual const Diagnostic &getDiagnostic() const = 0;
};

} // namespace redcheck::shrinker

#endif
