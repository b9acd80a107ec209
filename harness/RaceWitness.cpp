#include "harness/RaceWitness.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::harness {

std::vector<machine::ThreadSchedule>
getWitnessSchedules(const ExecutionStatistics &statistics) {
  using enum machine::ThreadSchedule::Kind;
  constexpr uint64_t kMaxRandomOrders = 16;
  constexpr uint64_t kMaxRandomOrderSteps = 20'000'000;
  std::vector<machine::ThreadSchedule> schedules = {
      {Lockstep},
      {Rotated, statistics.racingTaskIndex},
      {Rotated, statistics.racingTaskIndex + 1}};
  for (uint64_t count = 1; count <= kMaxRandomOrders &&
                           count * statistics.steps <= kMaxRandomOrderSteps;
       ++count)
    schedules.push_back({Random, 100 + count});
  return schedules;
}

/// Compares in both directions, since poison on either side is a difference.
static std::optional<OutputMismatch>
findScheduleMismatch(const Outcome &left, const Outcome &right) {
  Comparison comparison = compareOutcomes(left, right);
  if (comparison.result == Comparison::Result::Undecided)
    return std::nullopt;
  if (comparison.isMatch())
    comparison = compareOutcomes(right, left);
  return comparison.isMatch() ? std::nullopt
                              : std::optional(comparison.mismatch);
}

Diagnostic describeReferenceRace(ReferenceCache &reference,
                                 const FunctionUnderTest &function,
                                 size_t inputSetIndex, unsigned subgroupSize,
                                 const Outcome &forward) {
  Diagnostic diagnostic = makeInconclusive(
      llvm::formatv("@{0} has a data race, so it is ill-defined: {1}",
                    function.signature.name, forward.statistics.race));
  diagnostic.entry = function.signature.name;
  diagnostic.inputSetIndex = inputSetIndex;
  if (forward.fault)
    return diagnostic;
  std::vector<machine::ThreadSchedule> schedules =
      getWitnessSchedules(forward.statistics);
  schedules.insert(schedules.begin(), {machine::ThreadSchedule::Kind::Reverse});
  for (machine::ThreadSchedule schedule : schedules) {
    Outcome other = reference.interpreter.run(
        function.signature, function.inputs[inputSetIndex],
        {.schedule = schedule,
         .subgroupSize = subgroupSize,
         .stepLimit = 4 * forward.statistics.steps});
    if (std::optional<OutputMismatch> mismatch =
            other.fault ? std::nullopt : findScheduleMismatch(forward, other)) {
      diagnostic.schedule = schedule.str();
      diagnostic.message +=
          llvm::formatv("; the schedules 'forward' and '{0}' differ in {1}",
                        diagnostic.schedule, mismatch->format());
      break;
    }
  }
  return diagnostic;
}

} // namespace redcheck::harness
