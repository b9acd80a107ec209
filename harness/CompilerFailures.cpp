#include "harness/CompilerFailures.h"

#include "harness/PipelineRunner.h"
#include "harness/StepPlan.h"
#include "lowering/passes/IRUtils.h"
#include "oracle/invariants/StaticRules.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::harness {

/// Describes an op of a user's file that excuses the failure of a pass. The
/// linked MLIR cannot reason about an unregistered op, and the reference
/// lowering supports only the ops that the interpreter does.
static std::optional<std::string> findForeignOp(const TestCase &testCase,
                                                bool isPassUnderTest,
                                                Toolchain &toolchain) {
  if (isPassUnderTest && toolchain.hasExternalCompiler())
    return std::nullopt;
  lowering::OwnedModule module =
      lowering::tryParseModule(testCase.source, toolchain.getContext());
  if (!module)
    return std::nullopt;
  if (mlir::Operation *op =
          lowering::findOp(module->getOperation(), [](mlir::Operation *op) {
            return !op->isRegistered();
          }))
    return llvm::formatv("the linked MLIR does not know the op {0}",
                         op->getName().getStringRef());
  if (mlir::Operation *op =
          isPassUnderTest ? nullptr : oracle::findUnknownOp(*module))
    return llvm::formatv("the reference lowering does not support the op {0}",
                         op->getName().getStringRef());
  return std::nullopt;
}

/// True if `lowered` is so much larger than `source` that a correct but
/// quadratic pass may time out on it.
static bool exceedsGrowthLimit(llvm::StringRef lowered,
                               llvm::StringRef source) {
  constexpr size_t kMinLines = 1000;
  constexpr size_t kMinGrowth = 4;
  return lowered.count('\n') >
         std::max(kMinLines, kMinGrowth * source.count('\n'));
}

void refineCompilerFailure(const CheckRequest &request, CheckResult &result,
                           Sandbox &sandbox, Sandbox::HeapPolicy policy) {
  const TestCase &testCase = request.testCase;
  Diagnostic &diagnostic = result.diagnostic;
  std::vector<PipelineStep> passes =
      planSinglePasses(testCase.config, result.target, sandbox.toolchain);
  auto isSuspect = [&](const PipelineStep &step) {
    return diagnostic.isSuspect(step.pipeline.getPasses().front().name);
  };
  auto isOnlySuspect = [&](const PipelineStep &step) {
    return diagnostic.suspectPasses.size() == 1 && isSuspect(step);
  };

  if (testCase.origin == TestCase::Origin::UserFile) {
    bool isPassUnderTest = diagnostic.isSuspect(kRewritePassName) ||
                           llvm::any_of(passes, [&](const PipelineStep &step) {
                             return step.isUnderTest && isSuspect(step);
                           });
    if (std::optional<std::string> reason =
            findForeignOp(testCase, isPassUnderTest, sandbox.toolchain)) {
      diagnostic = makeUnsupported(
          llvm::formatv("{0}, and {1} fails: {2}", *reason,
                        diagnostic.formatSuspects(), diagnostic.format()));
      return;
    }
  }

  CheckRequest singleTarget = request;
  singleTarget.testCase.config.targets = {result.target};
  // An external compiler that is killed does not say which pass was running, so
  // run the passes one by one.
  if (diagnostic.verdict == Verdict::Hang &&
      llvm::none_of(passes, isOnlySuspect)) {
    auto response = sandbox.findIllFormed(singleTarget, passes.size(), policy);
    if (auto *failure = std::get_if<SandboxFailure>(&response);
        failure && failure->diagnostic.verdict == Verdict::Hang)
      diagnostic.suspectPasses = failure->diagnostic.suspectPasses;
  }

  // A pass may fail on ill-formed IR that an earlier pass left in dead code. If
  // the pass occurs several times, check everything before its last occurrence.
  auto lastOccurrence =
      std::find_if(passes.rbegin(), passes.rend(), isOnlySuspect);
  if (ptrdiff_t earlierCount = passes.rend() - lastOccurrence - 1;
      earlierCount > 0) {
    auto response = sandbox.findIllFormed(singleTarget, earlierCount, policy);
    if (auto *illFormed = std::get_if<std::optional<Diagnostic>>(&response);
        illFormed && *illFormed)
      diagnostic = **illFormed;
  }

  if (diagnostic.verdict != Verdict::Hang || !request.options.assumeWellDefined)
    return;
  for (auto [index, step] : llvm::enumerate(passes))
    if (index > 0 && step.isUnderTest && isOnlySuspect(step) &&
        exceedsGrowthLimit(sandbox.lower(singleTarget, index),
                           testCase.source)) {
      diagnostic = {Verdict::Inconclusive, FailureKind::Timeout,
                    "the compiler timed out on a program that earlier passes "
                    "made much larger",
                    diagnostic.suspectPasses};
      return;
    }
}

} // namespace redcheck::harness
