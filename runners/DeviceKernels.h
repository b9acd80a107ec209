#ifndef REDCHECK_RUNNERS_DEVICEKERNELS_H
#define REDCHECK_RUNNERS_DEVICEKERNELS_H

#include "runners/RemoteDevice.h"

namespace redcheck::runners {

/// Creates a launcher that runs PTX kernels on `gpu`, or in the emulator if
/// `gpu` is null. Both receive the same PTX and parameters. Returns an error if
/// the emulator does not support an instruction.
llvm::Expected<std::unique_ptr<machine::KernelLauncher>>
createPtxLauncher(const Binaries &modules, const DeviceProfile &profile,
                  Device *gpu);

/// Returns a fault if `byteCount` bytes of static shared memory exceed the
/// limit in `profile`. `kernel` names the kernel in the message.
std::optional<Fault> validateSharedMemory(std::string_view kernel,
                                          uint64_t byteCount,
                                          const DeviceProfile &profile);

/// An error that `ptxas` reports.
struct PtxasError {
  /// False if the PTX is valid, but exceeds a resource limit or requires a
  /// newer architecture or PTX version than it declares.
  bool isInvalid = true;
  std::string message;
};

/// Runs the program `ptxas` on `text`, and returns its first error.
std::optional<PtxasError> validatePtx(const std::string &ptxas,
                                      std::string_view text);

/// Validates `binary` for Vulkan with SPIRV-Tools, and returns the first error.
std::optional<std::string> validateSpirv(std::string_view binary);

/// Creates a launcher that runs SPIR-V kernels on `device`. `modules` must be
/// valid. Returns an error if one requires a capability that `profile` does not
/// list.
llvm::Expected<std::unique_ptr<machine::KernelLauncher>>
createSpirvLauncher(const Binaries &modules, const DeviceProfile &profile,
                    Device &device);

/// The properties of a compiled kernel that are checked or recorded at launch.
struct KernelProperties {
  /// The size of its statically declared workgroup memory.
  uint64_t sharedBytes = 0;
  /// True if the kernel combines values from several threads.
  bool hasCrossThreadOps = false;
};

/// Checks `launch` against the limits in `profile` and records it in the
/// statistics of `execution`. If it exceeds a limit, records a fault instead
/// and returns false.
bool validateAndRecordLaunch(const machine::KernelLaunch &launch,
                             const DeviceProfile &profile,
                             const KernelProperties &kernel,
                             machine::Execution &execution);

} // namespace redcheck::runners

#endif
