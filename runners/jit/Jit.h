#ifndef REDCHECK_RUNNERS_JIT_JIT_H
#define REDCHECK_RUNNERS_JIT_JIT_H

#include "core/Outcome.h"
#include "core/Signature.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace redcheck::runners {

/// Returns the expected path of `libomp`.
std::string getOpenMpLibraryPath();

/// Runs a module of the LLVM and OpenMP dialects natively, in this process.
/// There are no run-time checks, so miscompiled code may crash the process.
class Jit {
public:
  /// `module` must outlive the JIT.
  explicit Jit(mlir::ModuleOp module);
  ~Jit();

  /// Compiles the module, unless the previously compiled code is still valid. A
  /// run invalidates it if the module has mutable globals.
  llvm::Error compile();

  /// Calls the function `entry` `callCount` times. `parameters` and `results`
  /// are its types before lowering. The outcome has the results of the last
  /// call and the contents of `globals`.
  Outcome run(llvm::StringRef entry, const Signature &parameters,
              const Signature &results, llvm::ArrayRef<GlobalVariable> globals,
              const InputSet &inputs, unsigned callCount);

private:
  /// Returns the address of `global`, or null if the module has no mutable
  /// global of that name and size.
  const uint8_t *findGlobal(const GlobalVariable &global) const;

  mlir::ModuleOp module;
  /// The byte size of each mutable global of the compiled code.
  llvm::StringMap<uint64_t> globalSizes;
  std::unique_ptr<mlir::ExecutionEngine> engine;
};

} // namespace redcheck::runners

#endif
