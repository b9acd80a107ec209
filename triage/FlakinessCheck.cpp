#include "triage/FlakinessCheck.h"

#include "core/ExitStatus.h"
#include "testcase/CaseHeader.h"
#include "triage/SameFailure.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Program.h"

namespace redcheck::triage {

bool failsInNewProcess(const CheckRequest &request, harness::Sandbox &sandbox) {
  if (sandbox.toolchain.hasExternalCompiler())
    return isFinding(sandbox.check(request).diagnostic.verdict);
  MemoryFile file(formatHeader(request.testCase) + "\n" +
                  sandbox.lower(request, /*passCount=*/0));
  auto arguments =
      llvm::to_vector_of<llvm::StringRef>(sandbox.toolchain.getCheckCommand());
  arguments.push_back(file.getPath());
  llvm::StringRef devNull;
  return llvm::sys::ExecuteAndWait("/proc/self/exe", arguments, std::nullopt,
                                   {devNull, devNull, devNull}) == kExitFinding;
}

/// Where a use after free faults depends on the heap, so any crash confirms a
/// crash with a signature. An external compiler does not detect a use after
/// erase, and may then also hang or produce invalid IR.
static bool confirmsCrash(const CheckResult &expected, const Diagnostic &rerun,
                          bool hasExternalCompiler) {
  return expected.diagnostic.verdict == Verdict::Crash &&
         !expected.diagnostic.crashSignature.empty() &&
         (rerun.verdict == Verdict::Crash ||
          (hasExternalCompiler && isCompilerFailure(rerun.verdict) &&
           expected.processState != ProcessState::Died));
}

bool failsReliably(const TestCase &reproducer, const CheckResult &expected,
                   harness::Sandbox &sandbox) {
  constexpr int kNewProcessRuns = 3;
  const Diagnostic &failure = expected.diagnostic;
  CheckRequest request{reproducer};
  int sandboxRuns = failure.verdict == Verdict::Hang ? 1 : 2;
  for (int run = 0; run < sandboxRuns; ++run) {
    sandbox.restartProcess();
    Diagnostic rerun = sandbox.check(request).diagnostic;
    if (confirmsCrash(expected, rerun,
                      sandbox.toolchain.hasExternalCompiler())) {
      rerun.verdict = failure.verdict;
      rerun.crashSignature = failure.crashSignature;
    }
    if (!isSameFailure(failure, rerun))
      return false;
  }
  if (failure.verdict != Verdict::Crash ||
      expected.processState != ProcessState::Died)
    return true;
  return llvm::all_of(llvm::seq(kNewProcessRuns),
                      [&](int) { return failsInNewProcess(request, sandbox); });
}

} // namespace redcheck::triage
