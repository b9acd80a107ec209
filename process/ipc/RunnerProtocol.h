#ifndef REDCHECK_PROCESS_IPC_RUNNERPROTOCOL_H
#define REDCHECK_PROCESS_IPC_RUNNERPROTOCOL_H

#include "core/Device.h"
#include "core/Outcome.h"

/// The messages of `redcheck-runner serve`, whose standard input is a socket.
/// It sends a `Handshake`, then answers each `DeviceLaunch` with a
/// `LaunchReply`.
namespace redcheck::runners {

struct Handshake {
  std::optional<DeviceProfile> device;
  /// The reason why `device` is empty.
  std::string errorMessage;

  /// True if a GPU is present although it could not be opened.
  bool hasUnusableGpu = false;

  void serialize(auto &archive) {
    archive(device, errorMessage, hasUnusableGpu);
  }
};

struct LaunchReply {
  std::optional<Fault> fault;
  std::vector<std::vector<uint8_t>> buffers;

  void serialize(auto &archive) { archive(fault, buffers); }
};

} // namespace redcheck::runners

#endif
