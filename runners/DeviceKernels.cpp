#include "runners/DeviceKernels.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::runners {

std::optional<Fault> validateSharedMemory(std::string_view kernel,
                                          uint64_t byteCount,
                                          const DeviceProfile &profile) {
  if (byteCount <= profile.maxSharedBytes)
    return std::nullopt;
  return Fault{FailureKind::SharedMemoryOverflow,
               llvm::formatv("{0} declares {1} bytes of shared memory, and the "
                             "limit of the device is {2}",
                             kernel, byteCount, profile.maxSharedBytes)
                   .str()};
}

bool validateAndRecordLaunch(const machine::KernelLaunch &launch,
                             const DeviceProfile &profile,
                             const KernelProperties &kernel,
                             machine::Execution &execution) {
  const machine::GridShape &shape = launch.shape;
  std::string name = "@" + std::string(launch.kernel);
  std::optional<Fault> fault =
      profile.validateLaunch(name, shape.grid, shape.block);
  if (!fault)
    fault = validateSharedMemory(name, kernel.sharedBytes, profile);
  if (fault) {
    execution.fail(fault->kind, fault->message);
    return false;
  }
  execution.outcome.statistics.hasLaunchedKernel = true;
  bool hasMultipleThreads =
      getVolume(shape.block) > 1 || shape.grid != Dim3{1, 1, 1};
  execution.outcome.statistics.hasCrossThreadOps |=
      kernel.hasCrossThreadOps && hasMultipleThreads;
  return true;
}

} // namespace redcheck::runners
