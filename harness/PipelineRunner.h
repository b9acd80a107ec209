#ifndef REDCHECK_HARNESS_PIPELINERUNNER_H
#define REDCHECK_HARNESS_PIPELINERUNNER_H

#include "harness/PrecompiledCompiler.h"
#include "harness/Toolchain.h"

namespace redcheck::harness {

/// The pass name that is blamed for a difference between a reference program
/// and the program under test.
inline constexpr llvm::StringLiteral kRewritePassName = "rewrite";

/// Lowers one program to its targets. The result of each step is cached, so
/// steps that several targets share run once. The returned modules live as long
/// as the runner.
class PipelineRunner {
public:
  /// `source` may be null, and then no step runs.
  PipelineRunner(const TestConfig &config, const CheckOptions &options,
                 mlir::ModuleOp source, Toolchain &toolchain);

  /// Makes each trace of `lowerToTarget` start at `module`, with a step under
  /// test whose output is the source.
  void setReference(mlir::ModuleOp module);

  LoweringTrace lowerToTarget(Target target);

  /// Runs `steps` on the source until one fails or `shouldStop` returns true.
  /// The trace has no executor.
  LoweringTrace
  runSteps(llvm::ArrayRef<PipelineStep> steps,
           llvm::function_ref<bool(const StepResult &)> shouldStop = {});

  /// Returns the output of `step` on `input`, or null if the step fails.
  mlir::ModuleOp runStep(const PipelineStep &step, mlir::ModuleOp input) {
    return *getCacheEntry(step, input).result.module;
  }

  /// See `CheckCoverage::passChanges`.
  const std::map<std::string, bool> &getPassChanges() const {
    return passChanges;
  }
  /// Returns the remarks of the reference lowering.
  llvm::ArrayRef<lowering::Remark> getRemarks() const { return remarks; }
  bool needsExternalCompiler() const { return compilerUnderTest.hasCacheMiss; }

private:
  struct CacheEntry {
    lowering::CompileResult result;
    /// Unset until a trace takes the step.
    std::optional<bool> isChangeUnderTest;
  };

  lowering::CompileResult compile(const PipelineStep &step,
                                  mlir::ModuleOp input);
  CacheEntry &getCacheEntry(const PipelineStep &step, mlir::ModuleOp input);
  bool appendStep(LoweringTrace &trace, const PipelineStep &step);
  std::vector<PipelineStep> selectTarget(LoweringTrace &trace, Target target);

  const TestConfig &config;
  const CheckOptions &options;
  mlir::ModuleOp source;
  mlir::ModuleOp reference;
  Toolchain &toolchain;
  PrecompiledCompiler compilerUnderTest;
  /// The key is the input, `isUnderTest` and the pipeline text.
  std::map<std::tuple<mlir::Operation *, bool, std::string>, CacheEntry> cache;
  std::map<std::string, bool> passChanges;
  std::vector<lowering::Remark> remarks;
};

/// Returns a step that runs only the pass `name`, without options.
PipelineStep makeSinglePassStep(llvm::StringRef name, bool isUnderTest);

} // namespace redcheck::harness

#endif
