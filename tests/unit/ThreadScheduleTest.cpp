#include "machine/ThreadSchedule.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace redcheck::machine {
namespace {

using enum ThreadSchedule::Kind;

ThreadSchedule generateSchedule() {
  return {*rc::gen::element(Forward, Reverse, Lockstep, Random, Rotated),
          *rc::gen::arbitrary<uint64_t>()};
}

RC_GTEST_PROP(ThreadSchedule, RunsEachTaskOnce, ()) {
  ThreadSchedule schedule = generateSchedule();
  uint64_t count = *rc::gen::inRange(1, 400);
  SplitMix random(schedule.parameter);
  Permutation permutation = Permutation::create(schedule, count, random);
  std::set<uint64_t> tasks;
  for (uint64_t index = 0; index < count; ++index)
    tasks.insert(permutation.takeNextIndex(count));
  RC_ASSERT(tasks.size() == count);
  RC_ASSERT(*tasks.rbegin() == count - 1);
}

RC_GTEST_PROP(ThreadSchedule, RoundTripsThroughText, ()) {
  std::string text = generateSchedule().str();
  RC_ASSERT(
      ThreadSchedule::parse(text).value_or(ThreadSchedule{Rotated, 1}).str() ==
      text);
}

TEST(ThreadSchedule, RejectsInvalidText) {
  for (const char *text : {"", "random", "random x", "forward 1", "sideways"})
    EXPECT_FALSE(ThreadSchedule::parse(text)) << text;
}

} // namespace
} // namespace redcheck::machine
