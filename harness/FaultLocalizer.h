#ifndef REDCHECK_HARNESS_FAULTLOCALIZER_H
#define REDCHECK_HARNESS_FAULTLOCALIZER_H

#include "harness/PipelineRunner.h"

namespace redcheck::harness {

/// Finds the pass of a lowering after which a check first fails.
class FaultLocalizer {
public:
  /// Returns a finding, a pass, or another verdict if the IR cannot be judged.
  using Check = llvm::function_ref<Diagnostic(mlir::ModuleOp)>;

  explicit FaultLocalizer(PipelineRunner &runner) : runner(runner) {}

  /// Returns the finding of `check` on the first pass output in `steps` that
  /// has one, with its suspect passes. A step is rerun pass by pass only if its
  /// output does not pass.
  std::optional<Diagnostic> findFirstFailure(llvm::ArrayRef<StepResult> steps,
                                             Check check);

  /// Returns the passes that ran after the last output that passed in
  /// `findFirstFailure`: those under test if there are any, and otherwise the
  /// single reference pass or the stages.
  std::vector<std::string> getSuspects() const;

private:
  void addSuspect(const PipelineStep &step);
  void clearSuspects();

  PipelineRunner &runner;
  std::vector<std::string> passesUnderTest;
  std::vector<std::string> referencePasses;
  std::vector<std::string> stages;
};

} // namespace redcheck::harness

#endif
