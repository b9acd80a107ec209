#ifndef REDCHECK_HARNESS_RACEWITNESS_H
#define REDCHECK_HARNESS_RACEWITNESS_H

#include "harness/ReferenceCache.h"

namespace redcheck::harness {

/// Returns the schedules under which the race in `statistics` may change a
/// result. The rotations run the racing task first and last. The random orders
/// are for other races, which are not reported.
std::vector<machine::ThreadSchedule>
getWitnessSchedules(const ExecutionStatistics &statistics);

/// Describes the race in `forward`, the reference run on one input set: its two
/// accesses, and a schedule that gives another result if one is found.
Diagnostic describeReferenceRace(ReferenceCache &reference,
                                 const FunctionUnderTest &function,
                                 size_t inputSetIndex, unsigned subgroupSize,
                                 const Outcome &forward);

} // namespace redcheck::harness

#endif
