#ifndef REDCHECK_ORACLE_EXECUTABLE_H
#define REDCHECK_ORACLE_EXECUTABLE_H

#include "oracle/Descriptor.h"

#include "llvm/Support/Error.h"

namespace redcheck::oracle {

/// The name and types of a function under test.
struct FunctionSignature {
  std::string name;
  Signature parameters;
  Signature results;
  /// The mutable globals of the function's module.
  std::vector<GlobalVariable> globals;

  /// Returns an error message if `inputs` cannot be passed to the function.
  std::optional<std::string> validateInputs(const InputSet &inputs) const;
};

/// Returns the signature of the function `name`. Fails if it has a parameter or
/// result type that the interpreter does not support.
llvm::Expected<FunctionSignature> getFunctionSignature(mlir::ModuleOp module,
                                                       llvm::StringRef name);

/// Converts an integer, float or dense elements attribute to a buffer.
llvm::Expected<Buffer> convertAttributeToBuffer(mlir::Attribute attribute);

/// A function compiled to a VM program that can run on many input sets. It
/// requires the MLIR context to stay alive, but not the source IR.
class Executable {
public:
  /// Compiles the function `name` of `module`. If an op or a type is
  /// unsupported, returns an error that names it.
  static llvm::Expected<Executable>
  compile(mlir::ModuleOp module, llvm::StringRef name,
          const TranslateOptions &options = {});

  /// Compiles a block that uses only scalars, such as a combiner.
  static llvm::Expected<Executable> compile(mlir::Block &block);

  const FunctionSignature &getSignature() const { return signature; }
  bool dependsOnSubgroupSize() const { return isSubgroupSizeDependent; }

  /// Returns the number of innermost loops, or 0 unless
  /// `TranslateOptions::shouldRecordLoops` was set.
  unsigned getLoopCount() const { return loopCount; }

  /// Runs the function. `inputs` must pass `FunctionSignature::validateInputs`.
  Outcome run(const InputSet &inputs, const machine::RunOptions &options) const;

private:
  static llvm::Expected<Executable>
  compile(mlir::Block &entryBlock, mlir::TypeRange resultTypes,
          const TranslateOptions &options,
          llvm::function_ref<Regs(Translator &)> emitBody);
  void allocateGlobals(machine::Thread &host) const;
  bool passArguments(const InputSet &inputs, machine::Thread &host) const;
  void readOutputs(machine::Thread &host) const;
  std::vector<std::string> describeResultAliases(machine::Thread &host) const;

  machine::Program program;
  std::vector<Global> globals;
  FunctionSignature signature;
  Regs argumentRegs;
  Regs resultRegs;
  bool isSubgroupSizeDependent = false;
  unsigned loopCount = 0;
};

} // namespace redcheck::oracle

#endif
