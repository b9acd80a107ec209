#include "runners/RemoteDevice.h"

#include "process/ipc/RunnerProtocol.h"

#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace redcheck::runners {

llvm::Expected<DeviceProfile> RemoteDevice::start() {
  stop();
  auto [parentChannel, childChannel] = Channel::createPair();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, childChannel.getDescriptor(),
                                   STDIN_FILENO);
  // Redirect stdout to stderr, so that driver output does not mix with
  // redcheck's.
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  std::string subcommand = "serve";
  std::string targetOption = "--target=" + std::string(stringifyTarget(target));
  std::string deviceOption = "--vulkan-device=" + requestedDeviceName;
  std::array<char *, 5> arguments = {
      runnerPath.data(), subcommand.data(), targetOption.data(),
      requestedDeviceName.empty() ? nullptr : deviceOption.data()};
  int errorCode = posix_spawn(&pid, runnerPath.c_str(), &actions, nullptr,
                              arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (errorCode) {
    pid = 0;
    return llvm::createStringError("cannot start " + runnerPath + ": " +
                                   std::strerror(errorCode));
  }
  childChannel = Channel();
  channel = std::move(parentChannel);
  Handshake handshake = channel.receive<Handshake>().value_or(Handshake{
      std::nullopt, "the driver crashed during initialization", true});
  hasUnusableGpu = handshake.hasUnusableGpu;
  if (handshake.device)
    return *handshake.device;
  stop();
  return llvm::createStringError(handshake.errorMessage);
}

void RemoteDevice::stop() {
  if (!pid)
    return;
  channel = Channel();
  kill(pid, SIGKILL);
  waitpid(std::exchange(pid, 0), nullptr, 0);
}

bool Device::launch(std::string_view module,
                    const machine::KernelLaunch &launch,
                    std::span<const KernelParameter> parameters,
                    machine::Execution &execution) {
  DeviceLaunch request{std::string(module),
                       std::string(launch.kernel),
                       launch.shape.grid,
                       launch.shape.block,
                       uint32_t(launch.shape.dynamicSharedBytes),
                       {},
                       {}};
  std::vector<machine::Allocation *> allocations;
  for (const KernelParameter &parameter : parameters) {
    if (!parameter.isAddress) {
      request.parameters.push_back({std::nullopt, parameter.value.bits});
      continue;
    }
    machine::Allocation *allocation =
        execution.memory.getAllocation(parameter.value.bits);
    if (!allocation || machine::getAddressOffset(parameter.value.bits) >
                           allocation->bytes.size()) {
      execution.fail(
          FailureKind::OutOfBounds,
          "a kernel is passed memory that is freed or out of bounds");
      return false;
    }
    size_t index =
        std::ranges::find(allocations, allocation) - allocations.begin();
    if (index == allocations.size()) {
      allocations.push_back(allocation);
      request.buffers.push_back(allocation->bytes);
    }
    request.parameters.push_back(
        {index, machine::getAddressOffset(parameter.value.bits)});
  }

  return execute(std::move(request), launch, allocations, execution);
}

bool RemoteDevice::execute(DeviceLaunch request, const machine::KernelLaunch &,
                           std::span<machine::Allocation *> allocations,
                           machine::Execution &execution) {
  auto reportFault = [&](FailureKind kind, std::string message) {
    execution.fail(kind, std::move(message));
    return false;
  };
  constexpr uint64_t kStepsPerLaunch = 2000;
  if (!execution.consumeSteps(kStepsPerLaunch))
    return false;
  if (!pid)
    if (llvm::Expected<DeviceProfile> profile = start(); !profile)
      return reportFault(FailureKind::EnvironmentError,
                         toString(profile.takeError()));
  std::optional<LaunchReply> reply =
      channel.send(request) ? channel.receive<LaunchReply>() : std::nullopt;
  if (!reply)
    reply = LaunchReply{Fault{FailureKind::DriverFailure, "the driver crashed"},
                        {}};
  if (const std::optional<Fault> &fault = reply->fault) {
    // Most errors leave a CUDA context unusable.
    if (fault->kind != FailureKind::Unsupported)
      stop();
    return reportFault(fault->kind, fault->message);
  }
  // A device does not report which bytes it wrote, so treat all of them as
  // defined.
  for (size_t index = 0; index < allocations.size(); ++index) {
    allocations[index]->bytes = std::move(reply->buffers[index]);
    std::ranges::fill(allocations[index]->elementFlags, 0);
  }
  return true;
}

} // namespace redcheck::runners
