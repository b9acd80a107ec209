#include "machine/Memory.h"

#include "core/Text.h"

#include <algorithm>

namespace redcheck::machine {

/// The value of uninitialized bytes when they are copied to a real device.
static constexpr uint8_t kUninitializedByte = 0xCD;

Address Memory::allocate(uint64_t elementCount, unsigned elementBytes,
                         Storage storage) {
  if (elementCount > (kMemoryLimit - liveBytes) / elementBytes ||
      allocations.size() > kAllocationLimit)
    return 0;
  auto allocation = std::make_unique<Allocation>();
  allocation->bytes.assign(elementCount * elementBytes, kUninitializedByte);
  allocation->elementFlags.assign(elementCount * elementBytes, kPoison);
  allocation->elementShift = std::countr_zero(elementBytes);
  allocation->storage = storage;
  liveBytes += allocation->bytes.size();
  allocations.push_back(std::move(allocation));
  return Address(allocations.size() - 1) << kOffsetBits;
}

Address Memory::allocate(const Buffer &contents, Storage storage) {
  Address address =
      allocate(contents.size(), getByteWidth(contents.type), storage);
  if (Allocation *allocation = getAllocation(address)) {
    std::ranges::copy(contents.bytes, allocation->bytes.begin());
    std::ranges::fill(allocation->elementFlags, 0);
  }
  return address;
}

void Memory::release(Address address) {
  liveBytes -= getAllocation(address)->bytes.size();
  allocations[address >> kOffsetBits].reset();
}

Fault Memory::diagnoseAccess(Address address, unsigned size) const {
  // A small negative offset borrows from the allocation index.
  int64_t offset = signExtend(address, kOffsetBits);
  Address base = address - offset;
  if (base == 0 || (base >> kOffsetBits) >= allocations.size())
    return {FailureKind::UndefinedBehaviour,
            "access through an invalid pointer"};
  if (!getAllocation(base))
    return {FailureKind::UndefinedBehaviour, "access to freed memory"};
  return {FailureKind::OutOfBounds,
          concat("out-of-bounds access of ", size, " bytes at offset ", offset,
                 " of a buffer of ", getAllocation(base)->bytes.size(),
                 " bytes")};
}

unsigned Memory::countLiveAllocations(Storage storage) const {
  return std::ranges::count_if(allocations, [&](const auto &allocation) {
    return allocation && allocation->storage == storage;
  });
}

} // namespace redcheck::machine
