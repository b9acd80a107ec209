#ifndef REDCHECK_HARNESS_TARGETS_GPUEXECUTOR_H
#define REDCHECK_HARNESS_TARGETS_GPUEXECUTOR_H

#include "harness/Executor.h"
#include "runners/RemoteDevice.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace redcheck::harness {

/// The base of the targets that launch kernels. The host code is interpreted
/// unless it has been lowered to LLVM.
class GpuExecutor : public Executor {
public:
  using LauncherOrError =
      llvm::Expected<std::unique_ptr<machine::KernelLauncher>>;

  LoadedModule load(mlir::ModuleOp module, const LoadOptions &options,
                    Toolchain &toolchain) override;
  /// Lowers the host code of `module`, whose kernels are `binaries`, and loads
  /// it into the JIT.
  LoadedModule loadWithNativeHost(mlir::ModuleOp module,
                                  const Binaries &binaries,
                                  std::vector<std::string> suspectPasses,
                                  Toolchain &toolchain);
  GpuExecutor *asGpuExecutor() override { return this; }

  /// False if the kernels run in an emulator.
  bool usesDriver() const { return device != nullptr; }
  /// Returns the rules that define the float results allowed on the device.
  virtual machine::FloatRules getFloatRules() const {
    return machine::FloatRules::Relaxed;
  }
  /// Returns a fault if a kernel of `module`, before conversion, exceeds a
  /// limit that its binary need not show.
  virtual std::optional<Fault> checkKernelLimits(mlir::ModuleOp) const {
    return std::nullopt;
  }

  /// Returns the code of every kernel module that `module` launches.
  llvm::Expected<Binaries> collectBinaries(mlir::ModuleOp module) const;
  /// Runs the target's validator on `binary`.
  virtual std::optional<Diagnostic>
  validateBinary(std::string_view binary, bool runExpensiveChecks,
                 const Toolchain &toolchain) const = 0;
  /// Creates a launcher that sends `binaries` to `device`, or to the target's
  /// emulator if that is null.
  virtual LauncherOrError createLauncher(const Binaries &binaries,
                                         runners::Device *device) const = 0;
  /// Creates a launcher that interprets the same code that a driver would get.
  virtual LauncherOrError
  createInterpretingLauncher(const Binaries &binaries,
                             mlir::MLIRContext &context) const = 0;

protected:
  /// Probes the driver through `redcheck-runner`, and sets `profile` and
  /// `device` if it works. Otherwise returns why there is no GPU, or fails if
  /// `options` do not allow a fallback.
  llvm::Expected<std::string> probeDriver(Target target,
                                          const std::string &deviceName,
                                          const DeviceOptions &options);
  /// True if `module` has a `gpu.binary` whose first object has a target
  /// attribute of type `TargetAttr`.
  template <typename TargetAttr>
  static bool hasTargetBinary(mlir::ModuleOp module) {
    return llvm::any_of(
        module.getOps<mlir::gpu::BinaryOp>(), [](mlir::gpu::BinaryOp binary) {
          return llvm::isa<TargetAttr>(
              llvm::cast<mlir::gpu::ObjectAttr>(binary.getObjects()[0])
                  .getTarget());
        });
  }

private:
  /// Returns the code of a `gpu.binary` or of a converted `gpu.module`.
  virtual llvm::Expected<std::string>
  extractBinary(mlir::Operation *kernelModule) const = 0;
  /// Inserts a `gpu.binary` with `code` before `gpuModule`, if the codegen
  /// stage of the target has not done so.
  virtual void insertBinaryOp(mlir::gpu::GPUModuleOp,
                              llvm::StringRef /*code*/) const {}

  void prepareHostForLowering(mlir::ModuleOp module,
                              const Binaries &binaries) const;
  LauncherOrError createMonitoredLauncher(const Binaries &binaries,
                                          Toolchain &toolchain) const;

  std::unique_ptr<runners::RemoteDevice> device;
};

} // namespace redcheck::harness

#endif
