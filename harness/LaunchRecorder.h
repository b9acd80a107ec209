#ifndef REDCHECK_HARNESS_LAUNCHRECORDER_H
#define REDCHECK_HARNESS_LAUNCHRECORDER_H

#include "runners/RemoteDevice.h"
#include "runners/bundle/Bundle.h"

namespace redcheck::harness {

/// A device that interprets each kernel, and records the launch with the buffer
/// contents that every correct device must produce.
class LaunchRecorder : public runners::Device {
public:
  explicit LaunchRecorder(machine::KernelLauncher &interpreter)
      : interpreter(interpreter) {}

  runners::LaunchTrace trace;

private:
  bool execute(DeviceLaunch request, const machine::KernelLaunch &launch,
               std::span<machine::Allocation *> allocations,
               machine::Execution &execution) override;

  machine::KernelLauncher &interpreter;
};

} // namespace redcheck::harness

#endif
