#ifndef REDCHECK_HARNESS_CHANGEATTRIBUTION_H
#define REDCHECK_HARNESS_CHANGEATTRIBUTION_H

#include "harness/PipelineRunner.h"

namespace redcheck::harness {

/// Decides which passes under test changed a program by more than the folding
/// and dead-code removal that MLIR's rewrite drivers perform as a side effect.
///
/// Both methods record the passes in `passChanges`, and return whether the step
/// as a whole made such a change.
class ChangeAttribution {
public:
  ChangeAttribution(PipelineRunner &runner, bool countFolds,
                    std::map<std::string, bool> &passChanges)
      : runner(runner), countFolds(countFolds), passChanges(passChanges) {}

  /// For a compiler that reports no pass effects. A pass is recorded only if it
  /// is alone in `step`. `output` is null if the step failed.
  bool attributeToStep(const PipelineStep &step, mlir::ModuleOp input,
                       mlir::ModuleOp output);
  bool attributeToPasses(const PipelineStep &step, mlir::ModuleOp input,
                         const lowering::CompileResult &result);

private:
  bool isMoreThanFolding(llvm::ArrayRef<lowering::Pipeline::Pass> passes,
                         mlir::ModuleOp before, mlir::ModuleOp after);
  bool rerunAndCompare(const PipelineStep &step, size_t passIndex,
                       mlir::ModuleOp input,
                       const lowering::CompileResult &result);

  PipelineRunner &runner;
  bool countFolds;
  std::map<std::string, bool> &passChanges;
};

} // namespace redcheck::harness

#endif
