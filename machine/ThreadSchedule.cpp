#include "machine/ThreadSchedule.h"

#include "core/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace redcheck::machine {

using enum ThreadSchedule::Kind;

static constexpr auto kKindNames = std::to_array<std::string_view>(
    {"forward", "reverse", "lockstep", "random", "rotated"});

std::string ThreadSchedule::str() const {
  std::string_view name = kKindNames[static_cast<size_t>(kind)];
  return kind < Random ? std::string(name) : concat(name, " ", parameter);
}

std::optional<ThreadSchedule> ThreadSchedule::parse(std::string_view text) {
  std::string_view name = text.substr(0, text.find(' '));
  const auto *found = std::ranges::find(kKindNames, name);
  if (found == kKindNames.end())
    return std::nullopt;
  ThreadSchedule schedule{Kind(found - kKindNames.begin())};
  if (name.size() < text.size())
    std::from_chars(&text[name.size()] + 1, text.end(), schedule.parameter);
  return schedule.str() == text ? std::optional(schedule) : std::nullopt;
}

Permutation Permutation::create(ThreadSchedule schedule, uint64_t count,
                                SplitMix &random) {
  if (count < 2 || schedule.kind == Forward || schedule.kind == Lockstep)
    return {};
  if (schedule.kind == Reverse)
    return {count - 1, count - 1};
  if (schedule.kind == Rotated)
    return {schedule.parameter % count, 1};
  uint64_t stride = 1 + random.nextBelow(count - 1);
  while (std::gcd(stride, count) != 1)
    --stride;
  return {random.nextBelow(count), stride};
}

} // namespace redcheck::machine
