#ifndef REDCHECK_HARNESS_LOWERINGTRACE_H
#define REDCHECK_HARNESS_LOWERINGTRACE_H

#include "core/Diagnostic.h"
#include "core/TargetInfo.h"
#include "lowering/Pipeline.h"
#include "lowering/Stages.h"

#include "mlir/IR/BuiltinOps.h"

namespace redcheck::harness {

class Executor;

/// The user's pipeline, or one stage of a target's lowering.
struct PipelineStep {
  /// Returns "pipeline" or the name of the stage.
  std::string_view getName() const {
    return stage ? stringifyStage(*stage) : "pipeline";
  }

  /// Unset for the user's pipeline.
  std::optional<lowering::Stage> stage;
  lowering::Pipeline pipeline;
  bool isUnderTest = false;
};

/// A step that succeeded, with the IR before and after it.
struct StepResult {
  PipelineStep step;
  mlir::ModuleOp input;
  mlir::ModuleOp output;
  /// The step is under test, and changed more than incidental folding explains.
  bool isChangeUnderTest = false;
};

/// The steps that a program went through on the way to a target.
struct LoweringTrace {
  /// Returns null if a step failed.
  mlir::ModuleOp getOutput() const { return failure ? nullptr : lastModule; }

  /// Returns the results up to and including the last step under test.
  llvm::ArrayRef<StepResult> getStepsThroughLastUnderTest() const {
    llvm::ArrayRef<StepResult> prefix = steps;
    while (!prefix.empty() && !prefix.back().step.isUnderTest)
      prefix = prefix.drop_back();
    return prefix;
  }

  /// Differs from the requested target if a step under test converted the
  /// program for another one.
  Target target = Target::Interp;
  /// Null if the target is unavailable.
  Executor *executor = nullptr;
  unsigned subgroupSize = 0;
  std::vector<StepResult> steps;
  /// The output of the last successful step, or the source program.
  mlir::ModuleOp lastModule;
  /// The reason why the lowering stopped early.
  std::optional<Diagnostic> failure;
};

} // namespace redcheck::harness

#endif
