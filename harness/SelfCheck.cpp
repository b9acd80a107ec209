#include "harness/SelfCheck.h"

#include "core/Error.h"
#include "harness/Preparation.h"

namespace redcheck::harness {

static std::string formatSum(int lowerBound) {
  return llvm::formatv(R"(
func.func @sum(%values: memref<70xi32>, %init: i32) -> i32 {{
  %total = affine.for %i = {0} to 70 iter_args(%sum = %init) -> i32 {{
    %value = affine.load %values[%i] : memref<70xi32>
    %next = arith.addi %sum, %value : i32
    affine.yield %next : i32
  }
  return %total : i32
})",
                       lowerBound);
}

/// Checks a correct sum, or one that skips an element, against the correct one.
static llvm::Error checkSum(bool isCorrect, Target target, Sandbox &sandbox) {
  Buffer values = Buffer::createZeroed(ScalarType::I32, {70});
  for (size_t index = 0; index < values.size(); ++index)
    values.set(index, index + 1);
  CheckRequest request{
      {.name = "self-check",
       .source = formatSum(isCorrect ? 0 : 1),
       .reference = formatSum(0),
       .config = {.targets = {target}},
       .entry = "sum",
       .inputs = {{values, Buffer::createScalar(ScalarType::I32, 5)}}},
      {.runExpensiveChecks = false, .skipInterpreter = true}};
  if (llvm::Error error =
          prepareConfig(request.testCase.config, sandbox.toolchain))
    return error;
  CheckResult result = sandbox.check(request);
  Verdict expected = isCorrect ? Verdict::Pass : Verdict::Miscompile;
  if (result.diagnostic.verdict == expected &&
      result.coverage.targetRuns[target].executionCount)
    return llvm::Error::success();
  return createError(
      "the self-check fails on {0}: a {1} sum gives {2}: {3}{4}{5}",
      stringifyTarget(target), isCorrect ? "correct" : "wrong",
      stringifyVerdict(result.diagnostic.verdict), result.diagnostic.format(),
      result.inputError, result.environmentError);
}

llvm::Error checkCorrectSumPasses(Target target, Sandbox &sandbox) {
  return checkSum(/*isCorrect=*/true, target, sandbox);
}

llvm::Error runSelfCheck(Target target, Sandbox &sandbox) {
  if (llvm::Error error = checkCorrectSumPasses(target, sandbox))
    return error;
  return checkSum(/*isCorrect=*/false, target, sandbox);
}

} // namespace redcheck::harness
