#include "harness/FaultLocalizer.h"

namespace redcheck::harness {

void FaultLocalizer::addSuspect(const PipelineStep &step) {
  llvm::append_range(step.isUnderTest ? passesUnderTest : referencePasses,
                     step.pipeline.getPassNames());
  if (!llvm::is_contained(stages, step.getName()))
    stages.emplace_back(step.getName());
}

void FaultLocalizer::clearSuspects() {
  passesUnderTest.clear();
  referencePasses.clear();
  stages.clear();
}

std::vector<std::string> FaultLocalizer::getSuspects() const {
  if (!passesUnderTest.empty())
    return passesUnderTest;
  if (referencePasses.size() == 1)
    return referencePasses;
  return stages.empty() ? std::vector<std::string>{"codegen"} : stages;
}

std::optional<Diagnostic>
FaultLocalizer::findFirstFailure(llvm::ArrayRef<StepResult> steps,
                                 Check check) {
  clearSuspects();
  for (const StepResult &result : steps) {
    Diagnostic stepDiagnostic = check(result.output);
    if (stepDiagnostic.verdict == Verdict::Pass) {
      clearSuspects();
      continue;
    }
    llvm::ArrayRef<lowering::Pipeline::Pass> passes =
        result.step.pipeline.getPasses();
    mlir::ModuleOp module = result.input;
    for (const lowering::Pipeline::Pass &pass : passes) {
      PipelineStep singlePass{result.step.stage, lowering::Pipeline(pass),
                              result.step.isUnderTest};
      bool isLast = &pass == &passes.back();
      mlir::ModuleOp output =
          module && !isLast ? runner.runStep(singlePass, module) : nullptr;
      bool isUnchanged = output && lowering::areEquivalent(module, output);
      module = output;
      if (isUnchanged)
        continue;
      addSuspect(singlePass);
      if (!module && !isLast)
        continue;
      Diagnostic diagnostic = isLast ? stepDiagnostic : check(module);
      if (diagnostic.verdict == Verdict::Pass)
        clearSuspects();
      if (isFinding(diagnostic.verdict)) {
        diagnostic.suspectPasses = getSuspects();
        return diagnostic;
      }
    }
  }
  return std::nullopt;
}

} // namespace redcheck::harness
