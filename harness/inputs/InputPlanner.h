#ifndef REDCHECK_HARNESS_INPUTS_INPUTPLANNER_H
#define REDCHECK_HARNESS_INPUTS_INPUTPLANNER_H

#include "harness/inputs/InputHints.h"
#include "harness/inputs/SizeSearch.h"

namespace redcheck::harness {

/// Runs the reference function on an input set, for at most the given number of
/// steps.
using RunReference = llvm::function_ref<Outcome(const InputSet &, uint64_t)>;

struct InputPlanOptions {
  Signature parameters;
  /// The number of innermost loops of the function.
  unsigned loopCount = 0;
  InputHints hints;
  uint64_t seed = 0;
  /// The number of input sets. If 0, the step budget determines it.
  size_t setCount = 0;
  bool overlapsArguments = false;
};

struct InputPlan {
  std::vector<EvaluatedInput> sets;
  /// The sets from this index on are large or belong to a sweep, and are run
  /// under one schedule only.
  size_t primarySetCount = 0;
};

/// Chooses input sets for an arbitrary function by running it on candidates, as
/// described in docs/inputs.md. Returns an empty plan if the statically shaped
/// arguments exceed `kMaxInputBytes`.
InputPlan planInputs(RunReference runReference,
                     const InputPlanOptions &options);

} // namespace redcheck::harness

#endif
