#ifndef REDCHECK_HARNESS_SANDBOXFAILURE_H
#define REDCHECK_HARNESS_SANDBOXFAILURE_H

#include "process/Subprocess.h"
#include "process/WorkerStatus.h"
#include "testcase/CheckResult.h"

namespace redcheck::harness {

/// The reason why a sandbox request received no reply.
struct SandboxFailure {
  CheckResult toCheckResult() const {
    return {.diagnostic = diagnostic,
            .target = target,
            .processState = processState,
            .inputError = inputError};
  }

  Diagnostic diagnostic;
  /// If set, the failure is the user's input or environment, not a verdict.
  std::string inputError;
  Target target = Target::Interp;
  ProcessState processState = ProcessState::Alive;
};

/// Makes a fatal signal in this process record its stack in `status`.
void installCrashHandler(WorkerStatus &status);

/// Classifies the death of a sandbox process that printed `log`.
SandboxFailure classifyDeath(const WorkerStatus &status,
                             ProcessExit processExit, llvm::StringRef log);

/// Classifies a sandbox process that was killed for exceeding a limit. The
/// message of `limit` is a predicate, such as "did not finish in 10 s".
SandboxFailure classifyTimeout(const WorkerStatus &status, Diagnostic limit);

} // namespace redcheck::harness

#endif
