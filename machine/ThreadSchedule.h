#ifndef REDCHECK_MACHINE_THREADSCHEDULE_H
#define REDCHECK_MACHINE_THREADSCHEDULE_H

#include "core/SplitMix.h"

#include <optional>
#include <string>

namespace redcheck::machine {

/// A legal execution order of loop iterations, blocks, threads and reductions.
struct ThreadSchedule {
  enum class Kind : uint8_t {
    Forward,
    Reverse,
    /// Concurrent tasks all read before any of them writes: the stores of a
    /// task become visible to the others only at the next barrier or at the end
    /// of the loop.
    Lockstep,
    /// A random order, with `parameter` as the seed.
    Random,
    /// Forward order, starting at task `parameter` and wrapping around.
    Rotated,
  };

  /// Returns the textual form, such as "reverse" or "random 3".
  std::string str() const;
  static std::optional<ThreadSchedule> parse(std::string_view text);

  Kind kind = Kind::Forward;
  uint64_t parameter = 0;

  void serialize(auto &archive) { archive(kind, parameter); }
};

/// Enumerates each index in [0, count) once, using a fixed stride modulo count.
struct Permutation {
  uint64_t position = 0;
  uint64_t stride = 1;

  static Permutation create(ThreadSchedule schedule, uint64_t count,
                            SplitMix &random);

  uint64_t takeNextIndex(uint64_t count) {
    uint64_t index = position;
    position += stride;
    position -= position >= count ? count : 0;
    return index;
  }
};

} // namespace redcheck::machine

#endif
