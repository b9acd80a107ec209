#include "machine/RaceDetector.h"

#include <algorithm>

namespace redcheck::machine {

/// Markers stored in `AccessHistory::read.combiner`. This one means that the
/// record describes an overwritten write rather than a read.
static constexpr Combiner kOverwrittenWrite = 1;
/// The element has been modified since the read.
static constexpr Combiner kStaleRead = 2;

void RaceDetector::fork() {
  if (!isEnabled)
    return;
  ++clock;
  regions.push_back({clock, clock, undoLog.size(), deferredStores.size(),
                     orderedBefore, orderedBefore});
}

void RaceDetector::join() {
  if (!isEnabled)
    return;
  beginTask();
  size_t firstIndex = regions.back().deferredStart;
  orderedBefore = regions.back().orderedAtJoin;
  regions.pop_back();
  for (size_t index = firstIndex; index < deferredStores.size(); ++index)
    commitStore(deferredStores[index]);
  deferredStores.resize(firstIndex);
}

void RaceDetector::acquire() {
  orderedBefore = std::max(orderedBefore, lastConcurrentAtomicTime + 1);
  for (SavedBytes &store : deferredStores)
    if (store.time < orderedBefore)
      commitStore(store);
}

void RaceDetector::commitStore(SavedBytes &store) {
  if (store.size == 0)
    return;
  if (isActive())
    saveBytes(undoLog, store.address, store.size, store.time);
  restoreBytes(store);
  store.size = 0;
}

bool RaceDetector::isConcurrent(Record record) const {
  if (record.time < std::max(orderedBefore, regions.front().startTime))
    return false;
  return std::ranges::any_of(regions, [&](const Region &region) {
    return region.isInFinishedTask(record.time);
  });
}

void RaceDetector::reportRace(Record earlier, bool isEarlierWrite,
                              const Access &later, bool isLaterWrite) {
  if (race)
    return;
  auto region = std::ranges::find_if(regions, [&](const Region &openRegion) {
    return openRegion.isInFinishedTask(earlier.time);
  });
  race = Race{earlier.locationIndex, later.locationIndex, isEarlierWrite,
              isLaterWrite, region->taskCount - 1};
}

static std::span<AccessHistory>
getAccessHistories(Allocation &allocation, const RaceDetector::Access &access) {
  if (allocation.history.empty())
    allocation.history.resize(allocation.getElementCount());
  uint64_t offset = getAddressOffset(access.address);
  uint64_t firstIndex = offset >> allocation.elementShift;
  uint64_t lastIndex = (offset + access.size - 1) >> allocation.elementShift;
  return {&allocation.history[firstIndex], lastIndex - firstIndex + 1};
}

void RaceDetector::recordRead(Allocation &allocation, const Access &access) {
  for (AccessHistory &history : getAccessHistories(allocation, access)) {
    // A compare-and-swap loop starts with a non-atomic read that may be stale.
    bool isBenign = history.write.combiner == kCompareAndSwap ||
                    (history.write.combiner && access.combiner);
    if (!isBenign && isConcurrent(history.write))
      reportRace(history.write, true, access, false);
    // Keep the earlier of two concurrent reads, since it stays concurrent for
    // longer. An atomic is recorded by its write, and must not replace the
    // record of a non-atomic read.
    if (access.combiner || isConcurrent(history.read))
      continue;
    bool replacesStaleRead = history.read.combiner == kStaleRead &&
                             history.read.time >= regions.front().startTime;
    history.read = {clock, access.locationIndex,
                    replacesStaleRead ? kStaleRead : kNotAtomic};
  }
}

bool RaceDetector::recordWrite(Allocation &allocation, const Access &access,
                               bool isSameValue) {
  bool isAtomic = access.combiner != kNotAtomic;
  bool isOrderDependent = false;
  for (AccessHistory &history : getAccessHistories(allocation, access)) {
    bool hasConcurrentWrite = isConcurrent(history.write);
    // The value that an atomic stores depends on the execution order.
    bool isRedundantStore = isSameValue && !isAtomic && !history.write.combiner;
    if (hasConcurrentWrite && isAtomic && history.write.combiner) {
      isOrderDependent |= access.combiner != history.write.combiner ||
                          access.combiner < kFirstCommutingCombiner;
      history.write.combiner = access.combiner;
    } else {
      if (hasConcurrentWrite && !isRedundantStore)
        reportRace(history.write, true, access, true);
      // Later writes may still race with the non-atomic write whose record is
      // replaced here.
      bool replacesPlainWrite =
          hasConcurrentWrite ? isRedundantStore
                             : isAtomic && !history.write.combiner &&
                                   history.write.time > history.read.time;
      if (replacesPlainWrite && !isConcurrent(history.read))
        history.read = {history.write.time, history.write.locationIndex,
                        kOverwrittenWrite};
      history.write = {clock, access.locationIndex, access.combiner};
    }
    bool isBenign = (isRedundantStore && history.read.combiner != kStaleRead) ||
                    access.combiner == kCompareAndSwap;
    if (!isBenign && isConcurrent(history.read))
      reportRace(history.read, history.read.combiner == kOverwrittenWrite,
                 access, true);
    if (!isRedundantStore && !history.read.combiner)
      history.read.combiner = kStaleRead;
  }
  if (isAtomic) {
    if (isConcurrent({.time = lastAtomicTime}))
      lastConcurrentAtomicTime = lastAtomicTime;
    lastAtomicTime = clock++;
  } else if (defersStores) {
    saveBytes(undoLog, access.address, access.size, clock);
  }
  return isOrderDependent;
}

void RaceDetector::deferStores() {
  size_t firstIndex = regions.back().undoStart;
  for (size_t index = firstIndex; index < undoLog.size(); ++index)
    saveBytes(deferredStores, undoLog[index].address, undoLog[index].size,
              undoLog[index].time);
  for (; undoLog.size() > firstIndex; undoLog.pop_back())
    restoreBytes(undoLog.back());
}

void RaceDetector::saveBytes(std::vector<SavedBytes> &log, Address address,
                             unsigned size, uint32_t time) {
  const Allocation *allocation = memory.getAllocation(address);
  if (!allocation)
    return;
  SavedBytes &snapshot =
      log.emplace_back(SavedBytes{address, size, time, {}, {}});
  uint64_t offset = getAddressOffset(address);
  std::copy_n(&allocation->bytes[offset], size, snapshot.bytes.begin());
  std::copy_n(&allocation->elementFlags[offset], size,
              snapshot.elementFlags.begin());
}

void RaceDetector::restoreBytes(const SavedBytes &snapshot) {
  Allocation *allocation = memory.getAllocation(snapshot.address);
  if (!allocation)
    return;
  uint64_t offset = getAddressOffset(snapshot.address);
  std::copy_n(snapshot.bytes.begin(), snapshot.size,
              &allocation->bytes[offset]);
  std::copy_n(snapshot.elementFlags.begin(), snapshot.size,
              &allocation->elementFlags[offset]);
}

} // namespace redcheck::machine
