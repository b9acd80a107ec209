#ifndef REDCHECK_MACHINE_FENCEOPS_H
#define REDCHECK_MACHINE_FENCEOPS_H

#include "machine/Program.h"

#include <array>
#include <unordered_map>

namespace redcheck::machine {

/// Steps for kernels in which a barrier orders only some storage classes, as in
/// SPIR-V. `aux` holds a `StorageClass`. A store becomes visible to another
/// thread of the block only after a release by the writer and an acquire by the
/// reader.

enum class StorageClass : uint8_t { Buffer, Workgroup };

/// The fences and accesses of the running block.
struct FenceState {
  struct Access {
    uint32_t threadIndex = 0;
    uint64_t time = 0;
    uint64_t bits = 0;
    /// True if several threads stored this value, in which case the reading
    /// thread may be one of them.
    bool isRepeated = false;
  };
  /// The times of a thread's last fences, by storage class.
  struct Fences {
    std::array<uint64_t, 2> releaseTimes{};
    std::array<uint64_t, 2> acquireTimes{};
  };

  uint64_t clock = 0;
  std::unordered_map<uint64_t, Access> storesByAddress;
  /// The loads since the last store.
  std::unordered_map<uint64_t, std::vector<Access>> loadsByAddress;
  std::unordered_map<uint32_t, Fences> fencesByThread;
};

Step releaseFence;
Step acquireFence;
/// dst = b, the value loaded from address a + `imm`, or poison if no fence
/// orders the load after another thread's store.
Step checkLoadOrdering;
/// dst = b, the value to store at address a + `imm`, or poison if no fence
/// orders the store after another thread's load or store of a different value.
Step checkStoreOrdering;

} // namespace redcheck::machine

#endif
