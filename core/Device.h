#ifndef REDCHECK_CORE_DEVICE_H
#define REDCHECK_CORE_DEVICE_H

#include "core/Outcome.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace redcheck {

using Dim3 = std::array<int64_t, 3>;

constexpr int64_t getVolume(const Dim3 &dim) {
  return dim[0] * dim[1] * dim[2];
}

/// The capabilities and limits of a device. The defaults hold for every CUDA
/// device.
struct DeviceProfile {
  /// The executor name shown in results: "ptx-emulator", "cuda-driver",
  /// "lavapipe" or "vulkan-driver".
  std::string executor;
  std::string description;
  unsigned subgroupSize = 32;
  /// True if shuffles are supported and subgroups are fully populated whenever
  /// the x size of the block allows it.
  bool hasFullSubgroups = true;
  int64_t maxThreads = 1024;
  Dim3 maxBlock = {1024, 1024, 64};
  Dim3 maxGrid = {INT32_MAX, 65535, 65535};
  /// The maximum size of the statically declared workgroup memory of a kernel.
  uint64_t maxSharedBytes = 48 << 10;
  /// False for a device that runs on the CPU.
  bool isHardware = false;
  /// The iteration count after which the driver silently terminates loops, or 0
  /// if there is no limit.
  uint64_t loopLimit = 0;
  /// CUDA only: the compute capability, such as 80.
  unsigned computeCapability = 80;
  /// Vulkan only: the SPIR-V capabilities, by name.
  std::vector<std::string> capabilities;
  /// Vulkan only: the float bit widths for which a kernel may request that
  /// NaNs, infinities and signed zeros be preserved.
  std::vector<unsigned> specialPreservingWidths;
  /// Vulkan only: the same for subnormals.
  std::vector<unsigned> subnormalPreservingWidths;

  bool hasCapability(std::string_view capability) const;
  /// Returns a fault if `grid` or `block` exceeds the limits of the device.
  /// `kernel` names the kernel in the message.
  std::optional<Fault> validateLaunch(std::string_view kernel, const Dim3 &grid,
                                      const Dim3 &block) const;

  void serialize(auto &archive) {
    archive(executor, description, subgroupSize, hasFullSubgroups, maxThreads,
            maxBlock, maxGrid, loopLimit, computeCapability, capabilities,
            specialPreservingWidths, subnormalPreservingWidths, maxSharedBytes,
            isHardware);
  }
};

/// Maps the name of each `gpu.module` to its PTX text or SPIR-V binary.
using Binaries = std::map<std::string, std::string, std::less<>>;

/// A kernel launch, including all memory that the kernel can access.
struct DeviceLaunch {
  /// A kernel parameter: a scalar, or an address inside one of the buffers.
  struct Parameter {
    std::optional<uint32_t> buffer;
    /// The scalar's bits, or the byte offset into the buffer.
    uint64_t bits = 0;

    void serialize(auto &archive) { archive(buffer, bits); }
  };

  /// PTX text or a SPIR-V binary.
  std::string module;
  std::string kernel;
  Dim3 grid = {1, 1, 1};
  Dim3 block = {1, 1, 1};
  uint32_t dynamicSharedBytes = 0;
  std::vector<std::vector<uint8_t>> buffers;
  std::vector<Parameter> parameters;

  void serialize(auto &archive) {
    archive(module, kernel, grid, block, dynamicSharedBytes, buffers,
            parameters);
  }
};

} // namespace redcheck

#endif
