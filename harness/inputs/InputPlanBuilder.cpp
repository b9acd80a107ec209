#include "harness/inputs/InputPlanBuilder.h"

namespace redcheck::harness {

using generator::InputRequest;

/// The step budget of a plan. It applies only if no set count is requested, and
/// only after the first `kMinPlanSetCount` sets.
static constexpr uint64_t kMaxPlanSteps = 60'000'000;
static constexpr size_t kMinPlanSetCount = 6;
static constexpr double kMaxPlanBytes = 512 << 20;

EvaluatedInput InputPlanBuilder::evaluate(const InputRequest &request,
                                          uint64_t maxSteps) {
  EvaluatedInput input{request, space.makeInputSet(request, random)};
  if (options.overlapsArguments)
    overlapArguments(options.parameters, input.inputs, sets.size());
  input.outcome = runReference(input.inputs, maxSteps);
  return input;
}

bool InputPlanBuilder::addSet(EvaluatedInput input) {
  const Outcome &outcome = input.outcome;
  if (!sets.empty() && outcome.fault &&
      outcome.fault->kind == FailureKind::ResourceLimit)
    return false;
  totalSteps += outcome.statistics.steps;
  totalBytes += space.countBytes(input.request.sizes);
  sets.push_back(std::move(input));
  return !sets.back().outcome.fault;
}

bool InputPlanBuilder::isFull() const {
  if (totalBytes >= kMaxPlanBytes)
    return true;
  return options.setCount ? sets.size() >= options.setCount
                          : totalSteps - tileSteps > kMaxPlanSteps &&
                                sets.size() >= kMinPlanSetCount;
}

} // namespace redcheck::harness
