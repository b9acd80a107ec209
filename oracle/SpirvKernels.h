#ifndef REDCHECK_ORACLE_SPIRVKERNELS_H
#define REDCHECK_ORACLE_SPIRVKERNELS_H

#include "machine/Launcher.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/Support/Error.h"

#include <map>

namespace redcheck::oracle {

/// Interprets the kernels of `spirv.module` ops, before or after their ABI
/// attributes are lowered. Argument i maps to binding i, as on Vulkan.
class SpirvKernels : public machine::KernelLauncher {
public:
  /// Compiles the kernels of `module`, and registers them under the module name
  /// `name` that launches refer to.
  llvm::Error add(llvm::StringRef name, mlir::spirv::ModuleOp module);
  /// Like the above, but deserializes the SPIR-V `binary` that a device
  /// executes.
  llvm::Error add(llvm::StringRef name, std::string_view binary,
                  mlir::MLIRContext &context);

  bool launch(const machine::KernelLaunch &launch,
              machine::Execution &execution) override;

private:
  struct Parameter {
    machine::Reg reg = 0;
    /// If false, the register holds the scalar value instead of its address.
    bool isPointer = true;
    /// The bit width of the scalars that the parameter holds or points to.
    unsigned bitWidth = 0;
  };
  struct Kernel {
    machine::Program program;
    std::map<unsigned, Parameter> parameters;
    std::optional<Dim3> blockSize;
  };

  static Kernel compileKernel(mlir::spirv::FuncOp function,
                              mlir::spirv::ModuleOp module);

  std::map<std::pair<std::string, std::string>, Kernel> kernels;
};

} // namespace redcheck::oracle

#endif
