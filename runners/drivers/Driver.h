#ifndef REDCHECK_RUNNERS_DRIVERS_DRIVER_H
#define REDCHECK_RUNNERS_DRIVERS_DRIVER_H

#include "process/ipc/RunnerProtocol.h"

#include <memory>

namespace redcheck::runners {

/// The interface to a CUDA or Vulkan device. This code does not link LLVM, and
/// loads the driver library at run time.
class Driver {
public:
  virtual ~Driver() = default;
  virtual const DeviceProfile &getProfile() const = 0;
  /// Runs the kernel and updates `launch.buffers` with their final contents.
  virtual std::optional<Fault> launch(DeviceLaunch &launch) = 0;
};

struct OpenDriverResult {
  std::unique_ptr<Driver> driver;
  /// The reason why `driver` is null.
  std::string errorMessage;
  /// True if a GPU is present although it could not be opened.
  bool hasUnusableGpu = false;
};

/// Opens the first GPU that the CUDA driver lists.
OpenDriverResult openCudaDriver();
/// Opens the first Vulkan device whose name contains `requestedName`. GPUs take
/// precedence over CPU devices.
OpenDriverResult openVulkanDriver(const std::string &requestedName);

/// The maximum number of compiled kernels that a driver caches.
inline constexpr size_t kMaxCachedKernels = 16;

} // namespace redcheck::runners

#endif
