#ifndef REDCHECK_MACHINE_MEMORY_H
#define REDCHECK_MACHINE_MEMORY_H

#include "core/Outcome.h"
#include "machine/Value.h"

#include <memory>

namespace redcheck::machine {

/// An allocation index in the high bits and a byte offset in the low bits, so
/// that every access is checked against the allocation it was derived from.
using Address = uint64_t;
inline constexpr unsigned kOffsetBits = 36;
constexpr uint64_t getAddressOffset(Address address) {
  return address & getBitMask(kOffsetBits);
}
constexpr Address getBaseAddress(Address address) {
  return address - getAddressOffset(address);
}

/// The maximum number of bytes that one run may have allocated at a time.
inline constexpr uint64_t kMemoryLimit = 1ULL << 30;
/// The maximum number of allocations that one run may make.
inline constexpr uint64_t kAllocationLimit = 1ULL << 24;

/// The storage kind of an allocation, which determines how it may be freed or
/// written.
enum class Storage : uint8_t {
  Heap,
  Device,
  Stack,
  Global,
  Constant,
  Argument
};

/// The last write and read of an element, as recorded by `RaceDetector`.
struct AccessHistory {
  struct Record {
    uint32_t time = 0;
    uint32_t locationIndex : 24 = 0;
    uint32_t combiner : 8 = 0;
  };
  Record write;
  Record read;
};

struct Allocation {
  std::vector<uint8_t> bytes;
  /// The flags of each byte.
  std::vector<ValueFlags> elementFlags;
  /// These side tables are empty until first used, and then have one entry per
  /// element.
  std::vector<Value> chains;
  std::vector<AccessHistory> history;
  /// The base-2 logarithm of the element size in bytes.
  uint8_t elementShift = 0;
  Storage storage = Storage::Heap;

  size_t getElementCount() const { return bytes.size() >> elementShift; }
};

/// Bounds-checked memory. Newly allocated bytes hold poison.
class Memory {
public:
  Memory() : allocations(1) {}

  /// Returns 0 if the allocation would exceed `kMemoryLimit` or
  /// `kAllocationLimit`.
  Address allocate(uint64_t elementCount, unsigned elementBytes,
                   Storage storage);
  Address allocate(const Buffer &contents, Storage storage);
  void release(Address address);

  /// Returns the live allocation that `address` was derived from, or null.
  Allocation *getAllocation(Address address) const {
    uint64_t index = address >> kOffsetBits;
    return index < allocations.size() ? allocations[index].get() : nullptr;
  }
  /// Like `getAllocation`, but returns null unless all `size` bytes at
  /// `address` are in bounds.
  Allocation *findAllocation(Address address, unsigned size) const {
    Allocation *allocation = getAllocation(address);
    return allocation &&
                   getAddressOffset(address) + size <= allocation->bytes.size()
               ? allocation
               : nullptr;
  }
  /// Returns the fault for an access for which `findAllocation` returned null.
  Fault diagnoseAccess(Address address, unsigned size) const;

  unsigned countLiveAllocations(Storage storage) const;

private:
  std::vector<std::unique_ptr<Allocation>> allocations;
  uint64_t liveBytes = 0;
};

} // namespace redcheck::machine

#endif
