#ifndef REDCHECK_HARNESS_INPUTS_INPUTPLANBUILDER_H
#define REDCHECK_HARNESS_INPUTS_INPUTPLANBUILDER_H

#include "harness/inputs/InputPlanner.h"

namespace redcheck::harness {

/// The step limit of one reference run on a large input set.
inline constexpr uint64_t kMaxLargeSetSteps = 20'000'000;

/// Holds the input sets of a plan under construction, and enforces the step and
/// memory budgets of the plan.
class InputPlanBuilder {
public:
  InputPlanBuilder(RunReference runReference, const InputPlanOptions &options,
                   const generator::ArgumentSpace &space, SplitMix &random)
      : runReference(runReference), options(options), space(space),
        random(random) {}

  /// Generates the input set for `request`, and runs the reference function on
  /// it for at most `maxSteps` steps. Does not add the set to the plan.
  EvaluatedInput evaluate(const generator::InputRequest &request,
                          uint64_t maxSteps);

  /// Appends `input`, unless it exceeded a resource limit and is not the first
  /// set. Returns true if it was appended and its run did not fault.
  bool addSet(EvaluatedInput input);

  /// Returns true if the plan has the requested number of sets, or has
  /// exhausted a budget.
  bool isFull() const;

  const std::vector<EvaluatedInput> &getSets() const { return sets; }
  size_t getSetCount() const { return sets.size(); }
  std::vector<EvaluatedInput> takeSets() { return std::move(sets); }

  /// Returns the indices of the fitted sets: the small sets whose sizes were
  /// adjusted by `SizeSearch` so that the loops of the function execute.
  const std::vector<size_t> &getFittedSets() const { return fittedSets; }
  void markAsFitted(size_t setIndex) { fittedSets.push_back(setIndex); }

  /// Returns the number of steps of the reference runs of all sets.
  uint64_t getTotalSteps() const { return totalSteps; }
  /// Returns the part of `getTotalSteps()` spent on sets with tile sizes. These
  /// have a separate budget, and do not count towards `isFull`.
  uint64_t getTileSteps() const { return tileSteps; }
  void addTileSteps(uint64_t stepCount) { tileSteps += stepCount; }

private:
  RunReference runReference;
  const InputPlanOptions &options;
  const generator::ArgumentSpace &space;
  SplitMix &random;

  std::vector<EvaluatedInput> sets;
  std::vector<size_t> fittedSets;
  uint64_t totalSteps = 0;
  uint64_t tileSteps = 0;
  double totalBytes = 0;
};

} // namespace redcheck::harness

#endif
