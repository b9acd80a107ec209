#ifndef REDCHECK_LOWERING_COMPILER_H
#define REDCHECK_LOWERING_COMPILER_H

#include "core/Diagnostic.h"
#include "lowering/Context.h"
#include "lowering/Pipeline.h"

#include <functional>
#include <map>

namespace redcheck::lowering {

/// What a pass did to the IR, in increasing order of certainty that it was more
/// than incidental folding.
enum class PassEffect : uint8_t { None, ModifiesOrErasesOps, AddsOps };

struct Remark {
  mlir::Location location;
  std::string message;
};

struct CompileResult {
  /// Null exactly if `failure` is set.
  OwnedModule module;
  std::optional<Diagnostic> failure;
  /// The effect of each pass that ran, and the remarks that the passes emitted.
  /// An external compiler reports neither.
  std::map<std::string, PassEffect> passEffects;
  std::vector<Remark> remarks;
};

/// Runs pass pipelines, with the verifier after every pass.
class Compiler {
public:
  virtual ~Compiler() = default;

  /// Checks that the passes and their options exist, and caches what is needed
  /// to run the pipeline repeatedly.
  virtual llvm::Error prepare(const Pipeline &pipeline) = 0;

  /// Returns `pipeline` with each top-level pass that cannot run on a module
  /// nested under its op, as `mlir-opt` does for a pass given as a flag.
  virtual Pipeline nestPasses(const Pipeline &pipeline) = 0;

  /// Discards the state that earlier programs have left in the compiler.
  virtual void resetState() {}

  /// Runs `pipeline` on a copy of `input`.
  virtual CompileResult run(const Pipeline &pipeline, mlir::ModuleOp input) = 0;

  /// Runs a pipeline on many printed modules with few process starts. Returns
  /// the outputs for a prefix of the inputs, with an empty string for each one
  /// on which the pipeline fails. The remaining inputs must go through `run`.
  virtual std::vector<std::string> runBatch(const Pipeline &,
                                            llvm::ArrayRef<std::string>) {
    return {};
  }

  /// Returns the LLVM version, such as "22.1.8", or an empty string if it is
  /// unknown.
  virtual std::string getVersion() const = 0;

  /// Called with the passes that are about to run, so that a crash or a hang
  /// can be attributed to them.
  std::function<void(llvm::ArrayRef<llvm::StringRef>)> onPassesStart =
      [](llvm::ArrayRef<llvm::StringRef>) {};
};

struct Plugins {
  std::vector<std::string> passes;
  std::vector<std::string> dialects;

  bool empty() const { return passes.empty() && dialects.empty(); }
  /// Returns the `mlir-opt` flags that load the plugins, with their values.
  std::vector<std::pair<std::string, std::string>> getFlags() const {
    std::vector<std::pair<std::string, std::string>> flags;
    for (const std::string &path : dialects)
      flags.emplace_back("--load-dialect-plugin", path);
    for (const std::string &path : passes)
      flags.emplace_back("--load-pass-plugin", path);
    return flags;
  }
};

/// Creates a compiler that uses the linked MLIR and the loaded plugins.
std::unique_ptr<Compiler> createInProcessCompiler(mlir::MLIRContext &context);
llvm::Error loadPlugins(const Plugins &plugins, mlir::MLIRContext &context);

/// Creates a compiler that runs `tool`, which takes the options of `mlir-opt`
/// and loads `plugins` itself.
llvm::Expected<std::unique_ptr<Compiler>>
createExternalCompiler(llvm::StringRef tool, const Plugins &plugins,
                       mlir::MLIRContext &context);

} // namespace redcheck::lowering

#endif
