#include "core/Device.h"

#include "core/Text.h"

#include <algorithm>

namespace redcheck {

bool DeviceProfile::hasCapability(std::string_view capability) const {
  return std::ranges::count(capabilities, capability) != 0;
}

std::optional<Fault> DeviceProfile::validateLaunch(std::string_view kernel,
                                                   const Dim3 &grid,
                                                   const Dim3 &block) const {
  auto isWithinLimits = [](const Dim3 &sizes, const Dim3 &limits) {
    return std::ranges::equal(sizes, limits, [](int64_t size, int64_t limit) {
      return size >= 1 && size <= limit;
    });
  };
  if (!isWithinLimits(block, maxBlock) || getVolume(block) > maxThreads)
    return Fault{FailureKind::InvalidBlockSize,
                 concat(kernel, " is launched with a block of ",
                        join(block, "x"), " threads; the device supports 1 to ",
                        maxThreads, " threads, within ", join(maxBlock, "x"))};
  if (!isWithinLimits(grid, maxGrid))
    return Fault{FailureKind::InvalidGridSize,
                 concat(kernel, " is launched with a grid of ", join(grid, "x"),
                        " blocks; the device supports 1x1x1 to ",
                        join(maxGrid, "x"))};
  return std::nullopt;
}

} // namespace redcheck
