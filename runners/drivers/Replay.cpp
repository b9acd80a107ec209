#include "runners/drivers/Replay.h"

#include "core/Compare.h"
#include "core/Text.h"
#include "process/ipc/Channel.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace redcheck::runners {

using Status = ReplayResult::Status;

/// Returns a description of the first property of `required` that `device` does
/// not provide, or an empty string if code compiled for `required` can run on
/// `device`.
static std::string findUnmetRequirement(const DeviceProfile &required,
                                        const DeviceProfile &device) {
  if (required.subgroupSize != device.subgroupSize ||
      required.hasFullSubgroups > device.hasFullSubgroups)
    return concat(required.hasFullSubgroups ? "full subgroups" : "subgroups",
                  " of size ", required.subgroupSize);
  if (required.computeCapability > device.computeCapability)
    return concat("sm_", required.computeCapability);
  for (const std::string &capability : required.capabilities)
    if (!device.hasCapability(capability))
      return "the capability " + capability;
  if (!std::ranges::includes(device.specialPreservingWidths,
                             required.specialPreservingWidths) ||
      !std::ranges::includes(device.subnormalPreservingWidths,
                             required.subnormalPreservingWidths))
    return "different float controls";
  return device.loopLimit && device.loopLimit != required.loopLimit
             ? "no loop iteration limit"
             : "";
}

/// Returns the expected contents of buffer `index` after `bundledLaunch`.
static Buffer getExpectedBuffer(const BundledLaunch &bundledLaunch,
                                size_t index) {
  Buffer expected = bundledLaunch.expected[index];
  if (expected.bytes.empty()) {
    expected.bytes = bundledLaunch.launch.buffers[index];
    // The kernel may have stored a sum that equals the initial value, so accept
    // a zero of either sign.
    expected.elementFlags.assign(
        expected.size(), isFloat(expected.type) ? kUnspecifiedZeroSign : 0);
  }
  expected.shape = {int64_t(expected.size())};
  return expected;
}

static ReplayResult replayTrace(const LaunchTrace &trace, Driver &driver,
                                unsigned timeoutSeconds) {
  for (const BundledLaunch &bundledLaunch : trace.launches) {
    DeviceLaunch launch = bundledLaunch.launch;
    launch.module = trace.modules[bundledLaunch.moduleIndex];
    alarm(timeoutSeconds);
    std::optional<Fault> fault = driver.launch(launch);
    alarm(0);
    if (fault && fault->kind == FailureKind::EnvironmentError)
      return {Status::NoDevice, fault->message};
    if (fault)
      return {fault->kind == FailureKind::Unsupported ||
                      fault->kind == FailureKind::ResourceLimit
                  ? Status::Unsupported
                  : Status::Mismatch,
              fault->message};
    Outcome expected;
    Outcome actual;
    for (size_t index = 0; index < launch.buffers.size(); ++index) {
      const Buffer &expectedBuffer = expected.arguments.emplace_back(
          getExpectedBuffer(bundledLaunch, index));
      actual.arguments.push_back(
          {expectedBuffer.type, expectedBuffer.shape, launch.buffers[index]});
    }
    if (Comparison comparison = compareOutcomes(expected, actual);
        !comparison.isMatch())
      return {Status::Mismatch,
              concat("@", launch.kernel, ": ", comparison.mismatch.format())};
  }
  return {Status::Match, concat(driver.getProfile().executor, " (",
                                driver.getProfile().description, ")")};
}

/// Replays `caseIndices` in the child process and sends each result to
/// `parent`. Stops at the first failure, which may leave the driver context
/// unusable.
static void replayInChildProcess(const Bundle &bundle, Target target,
                                 std::span<const size_t> caseIndices,
                                 const OpenDriverResult &openResult,
                                 unsigned timeoutSeconds,
                                 const Channel &parent) {
  std::string unmetRequirement =
      openResult.driver ? findUnmetRequirement(bundle.profiles.at(target),
                                               openResult.driver->getProfile())
                        : "";
  if (!openResult.driver || !unmetRequirement.empty()) {
    parent.send(ReplayResult{
        Status::NoDevice,
        openResult.driver
            ? concat("the bundle is for a device with ", unmetRequirement,
                     "; recreate it with `redcheck bundle --profile` and the "
                     "profile of this device")
            : openResult.errorMessage});
    return;
  }
  parent.send(ReplayResult());
  for (size_t caseIndex : caseIndices) {
    ReplayResult result =
        replayTrace(unpackCase(bundle.cases[caseIndex]).traces.at(target),
                    *openResult.driver, timeoutSeconds);
    parent.send(result);
    if (result.status >= Status::Mismatch)
      return;
  }
}

void replayCases(
    const Bundle &bundle, Target target,
    const std::function<OpenDriverResult()> &openDriver,
    unsigned timeoutSeconds,
    const std::function<void(size_t, const ReplayResult &)> &reportResult) {
  std::vector<size_t> caseIndices;
  for (size_t caseIndex = 0; caseIndex < bundle.cases.size(); ++caseIndex)
    if (unpackCase(bundle.cases[caseIndex]).traces.contains(target))
      caseIndices.push_back(caseIndex);
  for (size_t nextIndex = 0; nextIndex < caseIndices.size();) {
    auto [parentChannel, childChannel] = Channel::createPair();
    // Flush before forking, because a driver may flush the child's copy of the
    // stdio buffers and duplicate the output.
    std::fflush(nullptr);
    pid_t childPid = fork();
    if (childPid == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      replayInChildProcess(bundle, target,
                           std::span(caseIndices).subspan(nextIndex),
                           openDriver(), timeoutSeconds, childChannel);
      _exit(0);
    }
    childChannel = Channel();
    ReplayResult result =
        parentChannel.receive<ReplayResult>().value_or(ReplayResult{
            Status::NoDevice, "the driver crashed during initialization"});
    if (result.status == Status::NoDevice)
      reportResult(std::exchange(nextIndex, caseIndices.size()), result);
    for (; nextIndex < caseIndices.size() && result.status < Status::Mismatch;
         ++nextIndex) {
      result = parentChannel.receive<ReplayResult>().value_or(
          ReplayResult{Status::Mismatch,
                       "the driver crashed, or a launch exceeded --timeout"});
      reportResult(caseIndices[nextIndex], result);
    }
    waitpid(childPid, nullptr, 0);
    if (result.status == Status::NoDevice)
      return;
  }
}

} // namespace redcheck::runners
