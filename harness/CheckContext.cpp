#include "harness/CheckContext.h"

#include "lowering/passes/IRUtils.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace redcheck::harness {

CheckContext::CheckContext(const CheckRequest &request, mlir::ModuleOp source,
                           mlir::ModuleOp program, Toolchain &toolchain)
    : request(request), source(source), toolchain(toolchain),
      runner(request.testCase.config, request.options, program, toolchain),
      reference(source, request.options.stepLimit) {
  if (source != program)
    runner.setReference(source);
}

const FunctionUnderTest &
CheckContext::getFunction(const Diagnostic &diagnostic) const {
  return *llvm::find_if(functions, [&](const FunctionUnderTest &function) {
    return function.signature.name == diagnostic.entry;
  });
}

bool CheckContext::sourceLaunchesKernels() const {
  return lowering::findOp(
      mlir::ModuleOp(source).getOperation(),
      llvm::IsaPred<mlir::gpu::LaunchOp, mlir::gpu::LaunchFuncOp>);
}

DifferentialRunner::Options
CheckContext::getRunnerOptions(const LoweringTrace &trace) const {
  return {.subgroupSize = trace.subgroupSize,
          .sourceLaunchesKernels = sourceLaunchesKernels(),
          .device = isGpu(trace.target) ? &trace.executor->profile : nullptr};
}

std::optional<Diagnostic> CheckContext::interpretSteps(
    FaultLocalizer &localizer, const LoweringTrace &trace,
    llvm::ArrayRef<StepResult> steps, const Diagnostic *failure) {
  return localizer.findFirstFailure(steps, [&](mlir::ModuleOp module) {
    InterpretedModule candidate(module);
    DifferentialRunner differential(request, reference, candidate,
                                    getRunnerOptions(trace));
    return failure && failure->inputSetIndex
               ? differential.checkInputSet(getFunction(*failure),
                                            *failure->inputSetIndex)
               : differential.checkFunctions(functions);
  });
}

} // namespace redcheck::harness
