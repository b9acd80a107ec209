#ifndef REDCHECK_RUNNERS_REMOTEDEVICE_H
#define REDCHECK_RUNNERS_REMOTEDEVICE_H

#include "core/TargetInfo.h"
#include "machine/Launcher.h"
#include "process/ipc/Channel.h"

#include "llvm/Support/Error.h"

#include <sys/types.h>

namespace redcheck::runners {

/// The value of one kernel parameter: a scalar, or an address in VM memory.
struct KernelParameter {
  machine::Value value;
  bool isAddress = false;
};

/// The interface of a device that executes compiled kernels.
class Device {
public:
  virtual ~Device() = default;

  /// Runs a kernel of `module` on the allocations that `parameters` point to.
  /// Returns false after recording a fault in `execution`.
  bool launch(std::string_view module, const machine::KernelLaunch &launch,
              std::span<const KernelParameter> parameters,
              machine::Execution &execution);

private:
  /// Executes `request`, whose buffers are copies of `allocations`.
  virtual bool execute(DeviceLaunch request,
                       const machine::KernelLaunch &launch,
                       std::span<machine::Allocation *> allocations,
                       machine::Execution &execution) = 0;
};

/// A device that is accessed through a `redcheck-runner` process. The process
/// is started on demand, so a lost device or a sticky error only requires a
/// restart.
class RemoteDevice : public Device {
public:
  /// `requestedDeviceName` selects a Vulkan device by a substring of its name.
  RemoteDevice(std::string runnerPath, Target target,
               std::string requestedDeviceName)
      : runnerPath(std::move(runnerPath)), target(target),
        requestedDeviceName(std::move(requestedDeviceName)) {}
  RemoteDevice(const RemoteDevice &) = delete;
  RemoteDevice &operator=(const RemoteDevice &) = delete;
  ~RemoteDevice() override { stop(); }

  /// Starts the process and returns the profile of its device.
  llvm::Expected<DeviceProfile> start();
  void stop();

  /// True if the last `start` failed although a GPU is present.
  bool hasUnusableGpu = false;

private:
  bool execute(DeviceLaunch request, const machine::KernelLaunch &launch,
               std::span<machine::Allocation *> allocations,
               machine::Execution &execution) override;

  std::string runnerPath;
  Target target;
  std::string requestedDeviceName;
  Channel channel;
  pid_t pid = 0;
};

} // namespace redcheck::runners

#endif
