#ifndef REDCHECK_HARNESS_INPUTS_SIZESEARCH_H
#define REDCHECK_HARNESS_INPUTS_SIZESEARCH_H

#include "core/Outcome.h"
#include "generator/SignatureInputs.h"

#include <functional>

namespace redcheck::harness {

/// An input set with the outcome of the reference function on it.
struct EvaluatedInput {
  generator::InputRequest request;
  InputSet inputs;
  Outcome outcome;

  bool isWellDefined() const {
    return !outcome.fault && outcome.statistics.race.empty();
  }
};

/// Finds argument sizes on which a function is well defined and runs its loops.
class SizeSearch {
public:
  /// Builds the input set for a request and runs the function on it, for at
  /// most the given number of steps.
  using Evaluate =
      std::function<EvaluatedInput(const generator::InputRequest &, uint64_t)>;

  struct Limits {
    uint64_t maxSteps = 0;
    double maxBytes = 0;
    /// The maximum number of variations of the goal to try.
    unsigned maxAttempts = 1;
  };

  SizeSearch(const generator::ArgumentSpace &space, unsigned loopCount,
             Evaluate evaluate, SplitMix &random)
      : space(space), expectedLoopCount(std::min(loopCount, 64U)),
        evaluate(std::move(evaluate)), random(random) {}

  /// Returns the best input set found near `goal`, which is ill-defined if none
  /// is well defined. An argument that the function overruns is enlarged; after
  /// any other fault the sizes are varied randomly. Returns nothing if `goal`
  /// exceeds `limits.maxBytes`.
  std::optional<EvaluatedInput> fitSizes(const generator::InputRequest &goal,
                                         const Limits &limits);

private:
  std::optional<EvaluatedInput> evaluateAndGrow(generator::InputRequest request,
                                                const Limits &limits);
  bool growArgument(generator::SizeAssignment &sizes,
                    const ArgumentOverrun &overrun, bool roundsUp) const;
  generator::SizeAssignment varySizes(generator::SizeAssignment sizes,
                                      unsigned attempt);

  const generator::ArgumentSpace &space;
  /// The number of loops that one run is expected to execute. It is lowered
  /// when a search cannot reach it.
  unsigned expectedLoopCount;
  Evaluate evaluate;
  SplitMix &random;
  /// The steps of the runs that were discarded.
  uint64_t discardedSteps = 0;
};

} // namespace redcheck::harness

#endif
