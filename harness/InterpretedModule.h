#ifndef REDCHECK_HARNESS_INTERPRETEDMODULE_H
#define REDCHECK_HARNESS_INTERPRETEDMODULE_H

#include "harness/RunnableModule.h"

#include <variant>

namespace redcheck::harness {

/// Interprets the host code of a module, which must outlive this object.
class InterpretedModule : public RunnableModule {
public:
  /// Also interprets the kernels, in the gpu or the spirv dialect.
  explicit InterpretedModule(mlir::ModuleOp module,
                             oracle::TranslateOptions options = {});
  /// Passes every kernel launch to `launcher`.
  InterpretedModule(mlir::ModuleOp module,
                    std::unique_ptr<machine::KernelLauncher> launcher);

  /// Translates the function `name` on first use. Fails if it is unsupported.
  llvm::Expected<const oracle::Executable &>
  getFunction(const std::string &name);

  Outcome run(const oracle::FunctionSignature &function, const InputSet &inputs,
              machine::RunOptions options) override;

private:
  mlir::ModuleOp module;
  oracle::TranslateOptions translateOptions;
  std::unique_ptr<machine::KernelLauncher> launcher;
  /// The reason why the SPIR-V kernels of the module cannot be interpreted.
  std::string launcherError;
  /// Maps a function name to its code or to an error message.
  std::map<std::string, std::variant<std::string, oracle::Executable>>
      functions;
};

} // namespace redcheck::harness

#endif
