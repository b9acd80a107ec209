#include "harness/inputs/SizeSearch.h"

#include <algorithm>

namespace redcheck::harness {

using generator::InputRequest;
using generator::SizeAssignment;

static constexpr uint64_t kMaxDiscardedSteps = 30'000'000;
static constexpr unsigned kMaxGrowthRounds = 16;

bool SizeSearch::growArgument(SizeAssignment &sizes,
                              const ArgumentOverrun &overrun,
                              bool roundsUp) const {
  if (overrun.subscript < 0 || overrun.subscript > INT32_MAX)
    return false;
  std::vector<size_t> dims;
  for (size_t index = 0; index < sizes.size(); ++index)
    if (const auto &[argumentIndex, dim] = space.getVariables()[index];
        argumentIndex == overrun.argumentIndex && dim)
      dims.push_back(index);
  // If the access was through a view, `overrun.size` may match no dimension of
  // the argument. In that case, grow all dimensions.
  auto isOtherSize = [&](size_t index) { return sizes[index] != overrun.size; };
  if (!std::ranges::all_of(dims, isOtherSize))
    std::erase_if(dims, isOtherSize);
  SizeAssignment previous = sizes;
  for (size_t index : dims) {
    int64_t required = std::max(overrun.subscript, previous[index]) + 1;
    // Prefer the value of another variable, since sizes often must be equal.
    int64_t nextLarger = INT64_MAX;
    for (int64_t other : previous)
      nextLarger = other >= required ? std::min(nextLarger, other) : nextLarger;
    sizes[index] = nextLarger != INT64_MAX ? nextLarger
                   : roundsUp ? int64_t(std::bit_ceil(uint64_t(required)))
                              : required;
  }
  return !dims.empty();
}

std::optional<EvaluatedInput>
SizeSearch::evaluateAndGrow(InputRequest request, const Limits &limits) {
  std::optional<EvaluatedInput> last;
  std::vector<unsigned> overrunCounts;
  for (unsigned round = 0; round < kMaxGrowthRounds &&
                           space.countBytes(request.sizes) <= limits.maxBytes;
       ++round) {
    // Allocating the arguments costs about a step for each element.
    discardedSteps += last ? last->outcome.statistics.steps +
                                 uint64_t(space.countBytes(request.sizes)) / 4
                           : 0;
    last = evaluate(request, limits.maxSteps);
    const std::optional<ArgumentOverrun> &overrun =
        last->outcome.statistics.overrun;
    overrunCounts.resize(last->inputs.size());
    if (!overrun || discardedSteps > kMaxDiscardedSteps ||
        !growArgument(request.sizes, *overrun,
                      ++overrunCounts[overrun->argumentIndex] > 2))
      break;
  }
  return last;
}

SizeAssignment SizeSearch::varySizes(SizeAssignment sizes, unsigned attempt) {
  if (sizes.empty())
    return sizes;
  int64_t largest = std::ranges::max(sizes);
  if (attempt == 1)
    return SizeAssignment(sizes.size(),
                          largest); // NOLINT(modernize-return-braced-init-list)
  // A function may need a multiple of its vector or block size.
  int64_t multiple =
      random.nextChance(3) ? int64_t(1) << random.nextInRange(1, 10) : 1;
  SizeAssignment original = sizes;
  for (size_t index = 0; index < sizes.size(); ++index) {
    if (original[index] != largest || random.nextChance(4))
      sizes[index] =
          random.nextChance(2) ? original[index] : random.nextElement(original);
    if (!space.getVariables()[index].dim && random.nextChance(3))
      sizes[index] = random.nextInRange(0, 3);
    else if (sizes[index] > 0 &&
             (sizes[index] == largest || random.nextChance(2)))
      sizes[index] = (sizes[index] + multiple - 1) / multiple * multiple;
  }
  return sizes;
}

std::optional<EvaluatedInput> SizeSearch::fitSizes(const InputRequest &goal,
                                                   const Limits &limits) {
  // A data race scores above a fault, and below a run that executes no loop.
  auto getScore = [](const EvaluatedInput &input) {
    return input.isWellDefined()
               ? std::popcount(input.outcome.statistics.executedLoops)
           : input.outcome.fault ? -2
                                 : -1;
  };
  std::optional<EvaluatedInput> best;
  bool isGoalFeasible = space.countBytes(goal.sizes) <= limits.maxBytes;
  for (unsigned attempt = 0; isGoalFeasible && attempt < limits.maxAttempts;
       ++attempt) {
    if (best && (discardedSteps > kMaxDiscardedSteps ||
                 (attempt > 0 && goal.sizes.empty())))
      break;
    InputRequest request = goal;
    if (attempt)
      request.sizes = varySizes(goal.sizes, attempt);
    for (bool usesSubscripts : {false, true}) {
      request.usesSubscripts = usesSubscripts;
      std::optional<EvaluatedInput> input = evaluateAndGrow(request, limits);
      if (!input)
        break;
      std::optional<Fault> fault = input->outcome.fault;
      if (getScore(*input) >= int(expectedLoopCount) ||
          (attempt == 0 && fault && fault->kind == FailureKind::ResourceLimit))
        return input;
      discardedSteps += input->outcome.statistics.steps;
      bool needsOtherData = !input->isWellDefined();
      if (!best || getScore(*input) > getScore(*best))
        best = std::move(input);
      if (!needsOtherData)
        break;
    }
  }
  if (best && limits.maxAttempts > 1 && getScore(*best) > 0)
    expectedLoopCount = getScore(*best);
  return best;
}

} // namespace redcheck::harness
