#ifndef REDCHECK_CORE_SPLITMIX_H
#define REDCHECK_CORE_SPLITMIX_H

#include <cstdint>
#include <iterator>

namespace redcheck {

/// A small pseudorandom number generator. Unlike the distributions of <random>,
/// it produces the same sequence with every standard library.
class SplitMix {
public:
  explicit SplitMix(uint64_t seed) : state(seed) {}

  uint64_t next() {
    uint64_t mixed = state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  /// Returns a value in [0, `bound`). `bound` must be positive.
  uint64_t nextBelow(uint64_t bound) {
    return static_cast<uint64_t>((__uint128_t(next()) * bound) >> 64);
  }
  /// Returns a value in [`low`, `high`].
  int64_t nextInRange(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(nextBelow(high - low + 1));
  }
  /// Returns true with probability 1 / `denominator`.
  bool nextChance(uint64_t denominator) { return nextBelow(denominator) == 0; }
  template <typename Range>
  auto nextElement(const Range &choices) {
    return std::data(choices)[nextBelow(std::size(choices))];
  }

private:
  uint64_t state;
};

} // namespace redcheck

#endif
