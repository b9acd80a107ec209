#ifndef REDCHECK_MACHINE_RACEDETECTOR_H
#define REDCHECK_MACHINE_RACEDETECTOR_H

#include "machine/Memory.h"

#include <optional>

namespace redcheck::machine {

/// Identifies the update operation of an atomic. Concurrent updates commute if
/// their combiners are equal and at least `kFirstCommutingCombiner`.
using Combiner = uint8_t;
inline constexpr Combiner kNotAtomic = 0;
inline constexpr Combiner kNonCommutingCombiner = 1;
inline constexpr Combiner kCompareAndSwap = 2;
inline constexpr Combiner kFirstCommutingCombiner = 3;

/// Tracks the happens-before relation of nested fork-join regions whose tasks
/// are executed sequentially: iterations of a parallel loop, blocks, subgroups
/// between barriers, and lanes between shuffles.
///
/// An earlier access is concurrent with the current one if and only if it
/// occurred between the start of an open region and the start of that region's
/// current task. A scalar clock therefore detects races in any execution order.
class RaceDetector {
public:
  struct Access {
    Address address;
    unsigned size;
    uint32_t locationIndex;
    Combiner combiner;
  };
  struct Race {
    uint32_t earlierLocationIndex;
    uint32_t laterLocationIndex;
    bool isEarlierWrite;
    bool isLaterWrite;
    uint32_t laterTaskIndex;
  };

  /// If `defersStores` is true, the non-atomic stores of a task are invisible
  /// to other tasks until its region ends.
  RaceDetector(Memory &memory, bool isEnabled, bool defersStores)
      : memory(memory), isEnabled(isEnabled), defersStores(defersStores) {}

  void fork();
  void beginTask() {
    if (!isEnabled)
      return;
    if (defersStores)
      deferStores();
    Region &region = regions.back();
    region.taskStartTime = ++clock;
    ++region.taskCount;
    region.orderedAtJoin = std::max(region.orderedAtJoin, orderedBefore);
    orderedBefore = region.orderedAtFork;
  }
  void join();
  /// Records that the current task used the result of an atomic. It may thereby
  /// have synchronized with everything before the last atomic of another task.
  void acquire();

  /// Returns true if a region is open, in which case every access must be
  /// passed to `recordRead` or `recordWrite`.
  bool isActive() const { return !regions.empty(); }
  void recordRead(Allocation &allocation, const Access &access);
  /// Records a write. Must be called before memory is modified. If
  /// `isSameValue` is true, a non-atomic store does not race with accesses that
  /// had the same value. Returns true if the element's value now depends on the
  /// order of atomics.
  bool recordWrite(Allocation &allocation, const Access &access,
                   bool isSameValue);

  const std::optional<Race> &getFirstRace() const { return race; }

private:
  using Record = AccessHistory::Record;
  struct SavedBytes {
    Address address;
    unsigned size;
    uint32_t time;
    std::array<uint8_t, 8> bytes;
    std::array<ValueFlags, 8> elementFlags;
  };
  struct Region {
    uint32_t startTime;
    uint32_t taskStartTime;
    size_t undoStart;
    size_t deferredStart;
    uint32_t orderedAtFork;
    uint32_t orderedAtJoin;
    uint32_t taskCount = 0;

    bool isInFinishedTask(uint32_t time) const {
      return time >= startTime && time < taskStartTime;
    }
  };

  bool isConcurrent(Record record) const;
  void reportRace(Record earlier, bool isEarlierWrite, const Access &later,
                  bool isLaterWrite);
  void deferStores();
  void saveBytes(std::vector<SavedBytes> &log, Address address, unsigned size,
                 uint32_t time);
  /// Applies the deferred `store` as a store of the current task.
  void commitStore(SavedBytes &store);
  void restoreBytes(const SavedBytes &snapshot);

  Memory &memory;
  bool isEnabled;
  bool defersStores;
  uint32_t clock = 1;
  uint32_t orderedBefore = 0;
  uint32_t lastAtomicTime = 0;
  uint32_t lastConcurrentAtomicTime = 0;
  std::vector<Region> regions;
  /// The bytes that the running tasks overwrote.
  std::vector<SavedBytes> undoLog;
  /// The stores of the finished tasks of the open regions.
  std::vector<SavedBytes> deferredStores;
  std::optional<Race> race;
};

} // namespace redcheck::machine

#endif
