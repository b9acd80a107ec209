#ifndef REDCHECK_HARNESS_CHECKCONTEXT_H
#define REDCHECK_HARNESS_CHECKCONTEXT_H

#include "harness/DifferentialRunner.h"
#include "harness/FaultLocalizer.h"

namespace redcheck::harness {

/// The state of one check that all its targets share.
struct CheckContext {
  /// `source` defines the expected results. It is `program` itself unless the
  /// case has a reference.
  CheckContext(const CheckRequest &request, mlir::ModuleOp source,
               mlir::ModuleOp program, Toolchain &toolchain);

  /// Returns the function that `diagnostic` refers to.
  const FunctionUnderTest &getFunction(const Diagnostic &diagnostic) const;
  bool sourceLaunchesKernels() const;

  /// Returns the options for comparing interpreted IR of `trace`.
  DifferentialRunner::Options
  getRunnerOptions(const LoweringTrace &trace) const;

  /// Interprets the outputs of `steps`, which are part of `trace`, and returns
  /// the first finding. If `failure` names an input set, only that one is run.
  std::optional<Diagnostic> interpretSteps(FaultLocalizer &localizer,
                                           const LoweringTrace &trace,
                                           llvm::ArrayRef<StepResult> steps,
                                           const Diagnostic *failure = nullptr);

  const CheckRequest &request;
  mlir::ModuleOp source;
  Toolchain &toolchain;
  PipelineRunner runner;
  ReferenceCache reference;
  std::vector<FunctionUnderTest> functions;
};

} // namespace redcheck::harness

#endif
